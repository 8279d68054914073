import type { JsonPatch } from '@ag-ui/core';
import { isKnownPart } from './content';
import { PROTOCOL_VERSION, ProtocolError, type Warn, type WireEvent } from './events';
import { isRecord, jsonOrText } from './json';

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === 'string';
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const having =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isRecord(value) && Object.entries(fields).every(([name, check]) => check(value[name]));
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);

const content: Check = (value) => text(value) || listOf(having({ type: text }))(value);
const toolCall = having({ id: text, function: having({ name: text, arguments: text }) });
const message = having({
  id: text,
  role: text,
  toolCalls: optional(listOf(toolCall)),
});
const outcome = having({ type: text, interrupts: optional(listOf(having({ id: text }))) });
const chunk = { messageId: optional(text), delta: optional(text) };
const patch = listOf(having({ op: text, path: text }));

/** The fields that any event can have. */
const COMMON_FIELDS = {
  subagentRunId: optional(text),
  metadata: optional(isRecord),
  timestamp: optional((value) => typeof value === 'number'),
};

/** The fields that each event must have right before it is used. */
const FIELDS: Readonly<Record<WireEvent['type'], Record<string, Check>>> = {
  RUN_STARTED: {},
  RUN_FINISHED: { outcome: optional(outcome) },
  RUN_ERROR: {},
  STEP_STARTED: { stepName: text },
  STEP_FINISHED: { stepName: text },
  TEXT_MESSAGE_START: { messageId: text, role: optional(text), name: optional(text) },
  TEXT_MESSAGE_CONTENT: { messageId: text, delta: text },
  TEXT_MESSAGE_END: { messageId: text },
  TEXT_MESSAGE_CHUNK: chunk,
  REASONING_START: { messageId: text },
  REASONING_MESSAGE_START: { messageId: text, role: optional((role) => role === 'reasoning') },
  REASONING_MESSAGE_CONTENT: { messageId: text, delta: text },
  REASONING_MESSAGE_END: { messageId: text },
  REASONING_MESSAGE_CHUNK: chunk,
  REASONING_END: { messageId: text },
  REASONING_ENCRYPTED_VALUE: { subtype: text, entityId: text, encryptedValue: text },
  TOOL_CALL_START: { toolCallId: text, toolCallName: text, parentMessageId: optional(text) },
  TOOL_CALL_ARGS: { toolCallId: text, delta: text },
  TOOL_CALL_END: { toolCallId: text },
  TOOL_CALL_CHUNK: {
    toolCallId: optional(text),
    toolCallName: optional(text),
    delta: optional(text),
  },
  TOOL_CALL_RESULT: { toolCallId: text, content },
  STATE_SNAPSHOT: {},
  STATE_DELTA: { delta: patch },
  MESSAGES_SNAPSHOT: { messages: listOf(message) },
  ACTIVITY_SNAPSHOT: { messageId: text, activityType: text, content: isRecord },
  ACTIVITY_DELTA: { messageId: text, activityType: text, patch },
  SUBAGENT_STARTED: { subagentRunId: text, name: text, description: optional(text) },
  SUBAGENT_FINISHED: { subagentRunId: text },
  SUBAGENT_ERROR: { subagentRunId: text, message: text },
  RAW: {},
  CUSTOM: { name: text },
};

/** The protocol's own objects inside an event, as opposed to the app's data. */
const NESTED = ['outcome', 'interrupts', 'messages', 'toolCalls'];
/** The fields that hold the app's data, for which `null` is a value. */
const NULLABLE = ['snapshot', 'value'];

const PATCH_OPERATIONS: readonly string[] = ['add', 'remove', 'replace', 'move', 'copy', 'test'];

/**
 * Parses the data of one server-sent event. What a later version of the protocol may have added is
 * left out with a warning. A field that this version knows and that is wrong throws.
 */
export function parseEvent(data: string, warn: Warn): WireEvent | undefined {
  const event = jsonOrText(data);
  dropNulls(event);
  if (!isRecord(event) || typeof event['type'] !== 'string') {
    throw new ProtocolError('an event is not a JSON object with a type');
  }
  if (event['type'].startsWith('THINKING_')) return fromThinking(event);
  if (isEvent(event)) return withoutUnknownMembers(event, warn);
  warn(`Skipped an event of the unknown type ${event['type'].slice(0, 80)}.`);
  return undefined;
}

/** Whether its type is known. Throws if it is, and a field is wrong. */
function isEvent(event: { type?: unknown }): event is WireEvent {
  const type = String(event.type);
  if (!isKnownType(type)) return false;
  for (const [name, check] of Object.entries({ ...COMMON_FIELDS, ...FIELDS[type] })) {
    if (!check(Reflect.get(event, name))) throw new ProtocolError(`${type} has no valid ${name}`);
  }
  return true;
}

function withoutUnknownMembers(event: WireEvent, warn: Warn): WireEvent | undefined {
  const keep = <T>(items: readonly T[], isKnown: (item: T) => boolean, what: string): T[] => {
    const known = items.filter(isKnown);
    if (known.length < items.length) warn(`Skipped an unknown ${what} in ${event.type}.`);
    return known;
  };
  const operations = (all: JsonPatch): JsonPatch =>
    keep(all, ({ op }) => PATCH_OPERATIONS.includes(op), 'patch operation');

  switch (event.type) {
    case 'RUN_STARTED':
      if (isNewer(event.protocolVersion)) {
        warn(
          `The server speaks AG-UI ${event.protocolVersion}, and this page ${PROTOCOL_VERSION}.`,
        );
      }
      return event;
    case 'STATE_DELTA':
      return { ...event, delta: operations(event.delta) };
    case 'ACTIVITY_DELTA':
      return { ...event, patch: operations(event.patch) };
    case 'TOOL_CALL_RESULT':
      if (typeof event.content === 'string') return event;
      return { ...event, content: keep(event.content, isKnownPart, 'content part') };
    case 'REASONING_ENCRYPTED_VALUE':
      return keep([event], ({ subtype }) => /^(message|tool-call)$/.test(subtype), 'subtype')[0];
    default:
      return event;
  }
}

/** A version that cannot be read counts as newer. */
function isNewer(version: string | undefined): boolean {
  return version !== undefined && version !== PROTOCOL_VERSION && !/^0\.\d+$/.test(version);
}

/** Versions before 1.0 called reasoning "thinking", and gave it no ids. */
function fromThinking({ type, delta }: Record<string, unknown>): WireEvent | undefined {
  if (type !== 'THINKING_TEXT_MESSAGE_CONTENT' || typeof delta !== 'string') return undefined;
  return { type: 'REASONING_MESSAGE_CHUNK', messageId: 'thinking', delta };
}

function isKnownType(type: string): type is WireEvent['type'] {
  return Object.hasOwn(FIELDS, type);
}

/** Python servers write `null` for a field that is left out. */
function dropNulls(value: unknown): void {
  if (Array.isArray(value)) return value.forEach(dropNulls);
  if (!isRecord(value)) return;
  for (const name in value) {
    if (value[name] === null && !NULLABLE.includes(name)) value[name] = undefined;
    else if (NESTED.includes(name)) dropNulls(value[name]);
  }
}
