import type { WireEvent } from './events';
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

/** The fields that each event must have right before it is used. */
const FIELDS: Readonly<Record<WireEvent['type'], Record<string, Check>>> = {
  RUN_STARTED: {},
  RUN_FINISHED: { outcome: optional(outcome) },
  RUN_ERROR: {},
  STEP_STARTED: {},
  STEP_FINISHED: {},
  TEXT_MESSAGE_START: { messageId: text },
  TEXT_MESSAGE_CONTENT: { messageId: text, delta: text },
  TEXT_MESSAGE_END: { messageId: text },
  TEXT_MESSAGE_CHUNK: chunk,
  REASONING_START: {},
  REASONING_MESSAGE_START: {},
  REASONING_MESSAGE_CONTENT: { messageId: text, delta: text },
  REASONING_MESSAGE_END: {},
  REASONING_MESSAGE_CHUNK: chunk,
  REASONING_END: {},
  REASONING_ENCRYPTED_VALUE: { entityId: text, encryptedValue: text },
  TOOL_CALL_START: { toolCallId: text, toolCallName: text, parentMessageId: optional(text) },
  TOOL_CALL_ARGS: { toolCallId: text, delta: text },
  TOOL_CALL_END: { toolCallId: text },
  TOOL_CALL_CHUNK: {
    toolCallId: optional(text),
    toolCallName: optional(text),
    delta: optional(text),
  },
  TOOL_CALL_RESULT: { toolCallId: text, content },
  STATE_SNAPSHOT: { snapshot: isRecord },
  STATE_DELTA: { delta: listOf(isRecord) },
  MESSAGES_SNAPSHOT: { messages: listOf(message) },
  ACTIVITY_SNAPSHOT: { messageId: text, activityType: text },
  ACTIVITY_DELTA: { messageId: text, activityType: text, patch: listOf(isRecord) },
  SUBAGENT_STARTED: { subagentRunId: text, name: text, description: optional(text) },
  SUBAGENT_FINISHED: { subagentRunId: text },
  SUBAGENT_ERROR: { subagentRunId: text, message: text },
  RAW: {},
  CUSTOM: { name: text },
};

/** The protocol's own objects inside an event, as opposed to the app's data. */
const NESTED = ['outcome', 'interrupts', 'messages', 'toolCalls'];

/** Parses the data of one server-sent event. Throws if it is not an AG-UI event. */
export function parseEvent(data: string): WireEvent {
  const event = jsonOrText(data);
  dropNulls(event);
  assertIsEvent(event);
  return event;
}

function assertIsEvent(event: unknown): asserts event is WireEvent {
  if (!isRecord(event)) throw new Error('it is not a JSON object');
  const type = String(event['type']);
  if (!isKnownType(type)) throw new Error(`its type, ${type.slice(0, 80)}, is unknown`);
  for (const [name, check] of Object.entries(FIELDS[type])) {
    if (!check(event[name])) throw new Error(`${type} has no valid ${name}`);
  }
}

function isKnownType(type: string): type is WireEvent['type'] {
  return Object.hasOwn(FIELDS, type);
}

/** Python servers write `null` for a field that is left out. */
function dropNulls(value: unknown): void {
  if (Array.isArray(value)) return value.forEach(dropNulls);
  if (!isRecord(value)) return;
  for (const name in value) {
    if (value[name] === null) value[name] = undefined;
    else if (NESTED.includes(name)) dropNulls(value[name]);
  }
}
