/** One message of a model, and what it calls. */
export interface Reply {
  readonly chunks: readonly string[];
  /** Chunks a second. */
  readonly rate: number;
  /** The subagents that it dispatches, each with its own replies. They run in parallel. */
  readonly children?: readonly (readonly Reply[])[];
  /** The arguments of an ordinary tool call, in chunks. */
  readonly toolArguments?: readonly string[];
}

/** A message as LangGraph stores it. */
export interface StoredMessage {
  readonly id: string;
  readonly type: 'human' | 'ai' | 'tool';
  readonly content: string;
  readonly [field: string]: unknown;
}

/** A thread's past, and the answer to the next message. */
export interface Script {
  readonly history: readonly StoredMessage[];
  readonly replies: readonly Reply[];
}

/** A server-sent event, and when it is due, in milliseconds from the start of its run. */
export interface TimedEvent {
  readonly at: number;
  readonly name?: string;
  readonly data: unknown;
  /** The text that a model adds with it. */
  readonly text?: string;
}

export interface Call {
  readonly id: string;
  readonly name: string;
  readonly args: Record<string, string>;
  readonly chunks: readonly string[];
  readonly replies?: readonly Reply[];
}

/** The time in which a server gets from one step to the next. */
export const STEP_MS = 4;

let calls = 0;

/** The tool calls that a reply makes. */
export function callsOf({ children = [], toolArguments: chunks }: Reply): Call[] {
  if (chunks) {
    return [
      { id: `call_${++calls}`, name: 'write_file', args: JSON.parse(chunks.join('')), chunks },
    ];
  }
  return children.map((replies, index) => {
    const args = { description: `Report on sector ${index + 1}.`, subagent_type: 'researcher' };
    return { id: `call_${++calls}`, name: 'task', args, chunks: [JSON.stringify(args)], replies };
  });
}

/** What a call returns: a subagent's last words, or a tool's receipt. */
export const resultOf = ({ replies }: Call): string => replies?.at(-1)?.chunks.join('') ?? 'Saved.';

/** When a call starts. Siblings are spread over one token's time, so that their tokens interleave. */
export function startOf(call: Call, siblings: readonly Call[], at: number): number {
  const period = 1000 / (call.replies?.[0]?.rate ?? Infinity);
  return at + STEP_MS + (period * siblings.indexOf(call)) / siblings.length;
}
