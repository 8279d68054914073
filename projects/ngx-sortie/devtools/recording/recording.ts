import type { AgentEvent } from 'ngx-sortie';

export const FORMAT = 'ngx-sortie-recording';
export const VERSION = 2;
/** Version 2 only added events and parts, so one reader serves for both. */
export const READABLE_VERSIONS: readonly unknown[] = [1, VERSION];

/** A log stops at this many events, or this many characters of JSON. */
export const MAX_EVENTS = 50_000;
export const MAX_CHARACTERS = 16_000_000;
/** Room for a full log at three bytes a character. */
export const MAX_FILE_BYTES = 64_000_000;

/** When a subagent ran, in milliseconds since the epoch. */
export interface SubagentTimes {
  readonly id: string;
  readonly startedAt?: number;
  readonly endedAt?: number;
}

/** An event, and when the store applied it. */
export interface RecordedEvent {
  /** Milliseconds since the epoch. */
  readonly at: number;
  readonly event: AgentEvent;
  /** The times that the store took from its clock for this event. */
  readonly times?: readonly SubagentTimes[];
}

/** The events of one thread, as they are saved in a file. */
export interface Recording {
  readonly format: typeof FORMAT;
  readonly version: typeof VERSION;
  readonly events: readonly RecordedEvent[];
}

export function toRecording(events: readonly RecordedEvent[]): Recording {
  return { format: FORMAT, version: VERSION, events };
}
