import type { WireUpdate, WireValues } from '../wire/graph-events';
import type { WireBlock, WireMessage, WireToolCallChunk } from '../wire/messages';

/** `updates` and `tasks` are left out: Python sends neither, and `values` says what they would. */
export const CHANNELS = ['messages', 'values', 'tools', 'lifecycle', 'input', 'custom'] as const;

export type Block = WireBlock & WireToolCallChunk;

/** One step of a model's reply. A block's delta may also come as `content`. */
export interface MessageStep {
  readonly event: string;
  readonly id?: string;
  readonly role?: string;
  /** On JS, the call of the model. */
  readonly run_id?: string;
  readonly index?: number;
  readonly content?: Block;
  readonly delta?: Block & { readonly fields?: Block };
  readonly usage?: WireMessage['usage_metadata'];
}

export interface ToolStep {
  readonly event: string;
  readonly tool_call_id: string;
  /** A tool message, or a command that writes one. */
  readonly output?: (WireMessage & { readonly update?: WireUpdate | null }) | null;
  readonly message?: string;
}

export interface LifecycleStep {
  readonly event: string;
  readonly error?: string;
  /** On Python, the call that started this graph. */
  readonly cause?: { readonly tool_call_id?: string };
}

interface Envelope<Method, Data> {
  readonly method: Method;
  readonly event_id?: string;
  readonly seq: number;
  readonly params: {
    readonly namespace: readonly string[];
    readonly timestamp: number;
    readonly data: Data;
  };
}

/** An event of the thread stream. */
export type ThreadEvent =
  | Envelope<'messages', MessageStep>
  | Envelope<'values', WireValues>
  | Envelope<'tools', ToolStep>
  | Envelope<'lifecycle', LifecycleStep>
  | Envelope<'input.requested', { readonly interrupt_id: string; readonly payload?: unknown }>
  | Envelope<'custom', { readonly name?: string; readonly payload?: unknown }>;

/** The answer to `run.start`. A refusal also comes with HTTP 200. */
export interface CommandAnswer {
  readonly result?: { readonly run_id?: string };
  readonly error?: string;
  readonly message?: string;
}

/** What the event says of a whole run, if anything. */
export function runStepIn(event: ThreadEvent): LifecycleStep | undefined {
  const isRoot = event.method === 'lifecycle' && event.params.namespace.length === 0;
  return isRoot ? event.params.data : undefined;
}

/** On Python, a run's first event names the run, in an id like `synth:RUN:…`. On JS it has only a time. */
export function isFromPython(first: ThreadEvent): boolean {
  return !!first.event_id?.startsWith('synth:');
}
