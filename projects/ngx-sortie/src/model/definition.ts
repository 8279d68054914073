import type { StandardSchemaV1 } from '@standard-schema/spec';

/** The schemas of a tool's arguments and result. */
export interface ToolDefinition {
  readonly input?: StandardSchemaV1;
  readonly output?: StandardSchemaV1;
}

/** The schemas of what an interrupt asks and of its answer. */
export interface InterruptDefinition {
  readonly payload?: StandardSchemaV1;
  readonly response?: StandardSchemaV1;
}

/** What the root agent and its subagents can each declare. */
export interface TranscriptDefinition {
  readonly state?: StandardSchemaV1;
  readonly tools?: Readonly<Record<string, ToolDefinition>>;
  readonly interrupts?: Readonly<Record<string, InterruptDefinition>>;
}

/** One kind of subagent. */
export interface SubagentDefinition extends TranscriptDefinition, ToolDefinition {
  readonly description?: string;
}

/** The schema of the props of a component that the agent asks for. */
export interface UiDefinition {
  readonly props?: StandardSchemaV1;
}

/** An agent, with its subagents of every depth by name. */
export interface AgentDefinition extends TranscriptDefinition {
  readonly subagents?: Readonly<Record<string, SubagentDefinition>>;
  /** The components that it or any of its subagents can ask for, by name. */
  readonly ui?: Readonly<Record<string, UiDefinition>>;
}

/** Declares an agent's shapes once, for `provideAgent({ definition })` and `injectAgent<typeof …>()`. */
export function defineAgent<const D extends AgentDefinition>(definition: D): D {
  return definition;
}

/** The type that the schema at `Key` yields, or `Otherwise` where none is declared. */
export type Inferred<Owner, Key extends string, Otherwise = unknown> =
  Owner extends Record<Key, infer Schema extends StandardSchemaV1>
    ? StandardSchemaV1.InferOutput<Schema>
    : Otherwise;

/** The definitions listed at `Key`. With no list, any name is allowed and nothing is typed. */
export type Declared<Owner, Key extends string> =
  Owner extends Record<Key, infer List> ? List : Record<string, unknown>;

/** The names listed at `Key`. */
export type NameIn<Owner, Key extends string> = keyof Declared<Owner, Key> & string;
