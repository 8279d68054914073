import type { WireMessage, WireToolCall } from './messages';

export interface WireInterrupt {
  readonly id?: string;
  readonly value?: unknown;
  readonly response_schema?: unknown;
}

/** A graph's whole state. */
export interface WireValues {
  readonly messages?: readonly WireMessage[];
  readonly __interrupt__?: readonly WireInterrupt[];
  readonly [key: string]: unknown;
}

/** A list that takes the place of all messages, bypassing the reducer. */
export interface WireOverwrite {
  readonly value?: readonly WireMessage[];
  readonly __overwrite__?: readonly WireMessage[];
}

/** What one node wrote. */
export interface WireUpdate {
  readonly messages?: readonly WireMessage[] | (WireMessage & WireOverwrite) | null;
  readonly [key: string]: unknown;
}

/** JS sends `name` and Python `error`. A stored task has either one as text. */
export type WireError =
  string | { readonly name?: string; readonly error?: string; readonly message?: string };

/** A tools task's input: JS wraps the call, and Python lists it or wraps it. */
export type WireTaskInput =
  | readonly WireToolCall[]
  | (WireValues & { readonly lg_tool_call?: WireToolCall; readonly tool_call?: WireToolCall });

/** A task as it starts (with `input`), as it ends, or as a checkpoint lists it. */
export interface WireTask {
  readonly id: string;
  readonly name: string;
  readonly input?: WireTaskInput | null;
  readonly triggers?: readonly string[];
  readonly path?: readonly unknown[] | null;
  /** Set on a stored task whose node is a subgraph. */
  readonly checkpoint?: unknown;
  readonly result?: WireUpdate | null;
  readonly error?: WireError | null;
  readonly interrupts?: readonly WireInterrupt[];
}

export interface ChunkMetadata {
  readonly langgraph_node?: string;
  /** The namespace, followed by the task that the chunk comes from. */
  readonly langgraph_checkpoint_ns?: string;
  readonly lc_agent_name?: string;
  /** On Python, the call that started this subagent. */
  readonly lc_tool_call_id?: string;
  readonly lc_source?: string;
}

/** What nodes wrote, by node. */
export type WireUpdates = Readonly<Record<string, WireUpdate | readonly WireUpdate[] | null>> & {
  readonly __interrupt__?: readonly WireInterrupt[];
};

/** One event of one graph, whichever wire carried it. */
export type GraphPayload =
  | { readonly mode: 'messages'; readonly data: readonly [WireMessage, ChunkMetadata?] }
  | { readonly mode: 'values'; readonly data: WireValues }
  | {
      readonly mode: 'updates';
      readonly data: WireUpdates;
    }
  | { readonly mode: 'tasks'; readonly data: WireTask }
  | { readonly mode: 'custom'; readonly data: unknown };

/** The namespace is the path of tasks down to that graph, such as `['tools:A', 'tools:B']`. */
export type GraphEvent = GraphPayload & { readonly namespace: readonly string[] };

/** A stored state of a graph, with the tasks that ran from it. */
export interface WireCheckpoint {
  readonly values: WireValues | null;
  readonly next: readonly string[];
  readonly tasks: readonly WireTask[];
  readonly metadata?: {
    readonly run_id?: string;
    /** On Python, the call that started this subagent. */
    readonly lc_tool_call_id?: string;
    readonly [key: string]: unknown;
  } | null;
  readonly created_at?: string | null;
  readonly checkpoint?: { readonly checkpoint_id?: string | null } | null;
  readonly parent_checkpoint?: { readonly checkpoint_id?: string | null } | null;
}

/** `Array.isArray` does not narrow read-only arrays. */
export function isList<T>(value: readonly T[] | unknown): value is readonly T[] {
  return Array.isArray(value);
}

/** The messages that a node wrote. An overwrite reads as removing all and adding these. */
export function writtenMessages(update: WireUpdate | null | undefined): readonly WireMessage[] {
  const written = update?.messages;
  if (!written || isList<WireMessage>(written)) return written ?? [];
  const overwrite = written.__overwrite__ ?? written.value;
  return overwrite ? [{ type: 'remove', id: REMOVE_ALL }, ...overwrite] : [written];
}

export const REMOVE_ALL = '__remove_all__';

/** The id of the one call that a task runs. A task that runs several gives no link. */
export function callOfTask({ input, result }: WireTask): string | undefined {
  const calls = isList<WireToolCall>(input) ? input : [input?.lg_tool_call ?? input?.tool_call];
  const ids = input
    ? calls.map((call) => call?.args && call.id)
    : writtenMessages(result).map((message) => message.tool_call_id);
  const [id, ...others] = ids.filter(Boolean);
  return (others.length === 0 && id) || undefined;
}

/** The first segment of the namespace of a graph that this task runs. */
export function segmentOf(task: WireTask): string {
  return `${task.name}:${task.id}`;
}

/** Whether a stored task has yet to write anything. */
export function isUnfinished(task: WireTask): boolean {
  return Object.keys(task.result ?? {}).length === 0;
}

export function nodeOf(segment: string): string {
  return segment.split(':', 1)[0] ?? segment;
}
