import { kindOf, type WireMessage } from './messages';

export interface WireInterrupt {
  readonly id?: string;
  readonly value?: unknown;
  readonly response_schema?: unknown;
}

/** A graph's whole state, or what one node wrote to it. */
export type WireValues = Readonly<Record<string, unknown>> & {
  readonly __interrupt__?: readonly WireInterrupt[];
};

/** What nodes wrote, by node. A node that wrote several times has a list. */
export type WireUpdates = Readonly<Record<string, WireValues | readonly WireValues[] | null>> & {
  readonly __interrupt__?: readonly WireInterrupt[];
  /** `cached` marks the writes of a task that had ended before this run resumed. */
  readonly __metadata__?: { readonly cached?: boolean };
};

/** JS sends `name` and Python `error`. A stored task has either one as text. */
export type WireError =
  string | { readonly name?: string; readonly error?: string; readonly message?: string };

/** A task, as a checkpoint lists it. */
export interface WireTask {
  readonly id: string;
  readonly name: string;
  readonly path?: readonly unknown[] | null;
  /** Set if its node is a subgraph. */
  readonly checkpoint?: unknown;
  readonly result?: WireValues | null;
  readonly error?: WireError | null;
  readonly interrupts?: readonly WireInterrupt[];
}

export interface ChunkMetadata {
  readonly langgraph_node?: string;
  readonly langgraph_triggers?: readonly string[];
  /** The namespace, followed by the task that the chunk comes from. */
  readonly langgraph_checkpoint_ns?: string;
  readonly lc_agent_name?: string;
  /** On Python, the call that started this subagent. */
  readonly lc_tool_call_id?: string;
  readonly lc_source?: string;
  readonly tags?: readonly string[];
}

/** One event of the graph at `namespace`. Only runs that other clients started send `values`. */
export type GraphEvent = { readonly namespace: string } & (
  | { readonly mode: 'messages'; readonly data: readonly [WireMessage, ChunkMetadata?] }
  | { readonly mode: 'updates'; readonly data: WireUpdates }
  | { readonly mode: 'values'; readonly data: WireValues }
  | { readonly mode: 'custom'; readonly data: unknown }
  | {
      readonly mode: 'lifecycle';
      readonly data: { readonly event: string; readonly tool_call_id?: string };
    }
);

/** A stored state of a graph, with the tasks that ran from it. */
export interface WireCheckpoint {
  readonly values: WireValues | null;
  readonly next: readonly string[];
  readonly tasks: readonly WireTask[];
  readonly metadata?: {
    readonly run_id?: string;
    readonly step?: number;
    /** On Python, the call that started this subagent. */
    readonly lc_tool_call_id?: string;
    readonly [key: string]: unknown;
  } | null;
  readonly created_at?: string | null;
  readonly checkpoint?: { readonly checkpoint_id?: string | null } | null;
  readonly parent_checkpoint?: { readonly checkpoint_id?: string | null } | null;
}

/** The id of a `remove` message that removes all. */
export const REMOVE_ALL = '__remove_all__';
/** The trigger of a task that `Send` started. LangChain's agents run each call in one. */
export const SENT = '__pregel_push';

/** `Array.isArray` does not narrow read-only arrays. */
export function isList<T>(value: readonly T[] | unknown): value is readonly T[] {
  return Array.isArray(value);
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isMessage(value: unknown): value is WireMessage {
  return isRecord(value) && kindOf(value) !== 'other';
}

/** The messages in a list, or in a write to one. An overwrite reads as removing all, then adding. */
export function messagesIn(value: unknown): readonly WireMessage[] {
  if (isMessage(value)) return [value];
  if (isList(value)) return value.filter(isMessage);
  const overwrite = isRecord(value) ? (value['__overwrite__'] ?? value['value']) : undefined;
  const messages = isList(overwrite) ? overwrite.filter(isMessage) : undefined;
  return messages?.length ? [{ type: 'remove', id: REMOVE_ALL }, ...messages] : [];
}

/** The keys that hold messages. */
export function listKeysOf(values: WireValues): string[] {
  return Object.keys(values).filter((key) => messagesIn(values[key]).length > 0);
}

/** What each node wrote, in order. A node that wrote nothing has an empty list. */
export function writesIn(updates: WireUpdates): [node: string, writes: WireValues[]][] {
  return Object.entries<unknown>(updates)
    .filter(([node]) => !node.startsWith('__'))
    .map(([node, writes]) => [node, [writes].flat().filter(isRecord)]);
}

/** The tool messages that a stored task wrote. */
export function resultsOf({ result }: WireTask): WireMessage[] {
  return Object.values(result ?? {})
    .flatMap(messagesIn)
    .filter((message) => kindOf(message) === 'tool');
}

/** The id of the one call that a finished task ran. A task that ran several gives no link. */
export function callOfTask(task: WireTask): string | undefined {
  const [result, ...others] = resultsOf(task);
  return others.length === 0 ? result?.tool_call_id : undefined;
}

/** Whether a stored task has yet to write anything. */
export function isUnfinished(task: WireTask): boolean {
  return Object.keys(task.result ?? {}).length === 0;
}
