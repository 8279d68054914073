import type { Run } from '@langchain/langgraph-sdk';
import type { GraphEvent, WireValues } from '../wire/graph-events';

/** What starts a run. With neither input nor resume values, it goes on from where it stopped. */
export interface RunStart {
  /** Default: the configured one. */
  readonly assistantId?: string;
  readonly input?: WireValues;
  /** Resume values by interrupt id. */
  readonly resume?: Readonly<Record<string, unknown>>;
  /** The checkpoint to branch from. Unset for the latest. */
  readonly checkpointId?: string;
  readonly metadata: Readonly<Record<string, unknown>>;
  /** Whether the thread is so long that its whole state should not be streamed. */
  readonly isLong: boolean;
}

/** What reads a run. Only a `TransportError` thrown by `receive` ends the reading. */
export interface RunSink {
  receive(event: GraphEvent): void;
  /** The events are about to come again from the first. */
  rewind(): void;
  /** The server runs the unfinished steps again, so what they had streamed is void. */
  restart(): void;
  warn(message: string): void;
}

/** How a run ended. */
export interface RunEnd {
  readonly status: string;
  readonly error?: string;
  /** Whether events may have been missed. */
  readonly hasGaps: boolean;
}

/** A run that the server has. */
export interface RunHandle {
  readonly runId: string;
  /** Reads it to its end, rejoining as needed. Aborting leaves the run going. */
  read(sink: RunSink, signal: AbortSignal): Promise<RunEnd>;
}

/** A protocol for starting runs and reading their events. */
export interface Wire {
  /** Sends one request, never more. */
  start(threadId: string, start: RunStart): Promise<RunHandle>;
  /** Reads an existing run from its first event. */
  join(threadId: string, run: StoredRun): RunHandle;
}

/** A run as the server lists it. */
export interface StoredRun extends Pick<
  Run,
  'run_id' | 'assistant_id' | 'status' | 'metadata' | 'created_at' | 'updated_at'
> {
  /** Aegra has these two in place of `metadata` and `kwargs`. */
  readonly config?: { readonly metadata?: Run['metadata'] } | null;
  readonly error_message?: string | null;
  readonly kwargs?: {
    readonly command?: { readonly resume?: unknown } | null;
  };
}

export function isActive(run: { readonly status: string } | undefined): boolean {
  return run?.status === 'pending' || run?.status === 'running';
}
