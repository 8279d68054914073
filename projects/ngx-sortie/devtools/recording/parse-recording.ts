import { formatCount } from '../format';
import { isTooDeep, MAX_NESTING } from '../nesting';
import { isObject, recordedEvents } from './event-shapes';
import {
  FORMAT,
  MAX_EVENTS,
  MAX_FILE_BYTES,
  READABLE_VERSIONS,
  toRecording,
  type RecordedEvent,
  type Recording,
} from './recording';

/** Throws for a file too large to be a recording, so that it need not be read. */
export function assertFileSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new Error(
    `This file is larger than the ${MAX_FILE_BYTES / 1e6} MB that a recording can be.`,
  );
}

function parseJson(content: string | Uint8Array): unknown {
  try {
    const isText = typeof content === 'string';
    // Trimming also drops a byte order mark.
    return JSON.parse(
      isText ? content.trim() : new TextDecoder('utf-8', { fatal: true }).decode(content),
    );
  } catch (cause) {
    const detail = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`This file is not JSON in UTF-8, or is cut short. ${detail}`, { cause });
  }
}

function assertEvents(events: unknown): asserts events is RecordedEvent[] {
  if (Array.isArray(events) && events.length > MAX_EVENTS) {
    throw new Error(`This recording has more than the ${formatCount(MAX_EVENTS)} events allowed.`);
  }
  const fault = recordedEvents(events);
  if (fault === undefined) return;
  throw new Error(`This recording is damaged: events${fault} is missing or wrong.`);
}

/** Reads the content of a saved recording. Throws an error that says what is wrong with it. */
export function parseRecording(content: string | Uint8Array): Recording {
  assertFileSize(content.length);
  const file = parseJson(content);
  if (!isObject(file) || file['format'] !== FORMAT) {
    throw new Error('This file is not a recording. Choose one that the inspector saved.');
  }
  if (isTooDeep(file)) {
    throw new Error(`This recording has a value nested more than ${MAX_NESTING} levels deep.`);
  }
  const { version, events } = file;
  if (!READABLE_VERSIONS.includes(version)) {
    const found = JSON.stringify(version ?? null);
    const known = READABLE_VERSIONS.join(' and ');
    throw new Error(`This recording has format version ${found}; only ${known} can be read.`);
  }
  assertEvents(events);
  return toRecording(events);
}
