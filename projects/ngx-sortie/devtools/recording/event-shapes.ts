import type { AgentEvent } from 'ngx-sortie';

/** Returns the path of the first thing that is wrong in a value, or nothing if it fits. */
export type Shape = (value: unknown) => string | undefined;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const leaf =
  (fits: (value: unknown) => boolean): Shape =>
  (value) =>
    fits(value) ? undefined : '';
const text = leaf((value) => typeof value === 'string');
const number = leaf(Number.isFinite);
const oneOf = (...allowed: unknown[]): Shape => leaf((value) => allowed.includes(value));
const optional =
  (shape: Shape): Shape =>
  (value) =>
    value === undefined || value === null ? undefined : shape(value);

function firstFault(checks: [step: string, shape: Shape, value: unknown][]): string | undefined {
  for (const [step, shape, value] of checks) {
    const fault = shape(value);
    if (fault !== undefined) return step + fault;
  }
  return undefined;
}

const list =
  (shape: Shape): Shape =>
  (value) =>
    Array.isArray(value) ? firstFault(value.map((item, at) => [`[${at}]`, shape, item])) : '';

type Fields = Readonly<Record<string, Shape>>;

const object =
  (fields: Fields): Shape =>
  (value) =>
    isObject(value)
      ? firstFault(Object.entries(fields).map(([key, shape]) => [`.${key}`, shape, value[key]]))
      : '';

const byType =
  (types: Readonly<Record<string, Fields>>): Shape =>
  (value) => {
    const fields = isObject(value) ? types[String(value['type'])] : undefined;
    return object({ type: oneOf(...Object.keys(types)), ...fields })(value);
  };

const usage = object({ inputTokens: number, outputTokens: number, totalTokens: number });
const error = optional(object({ message: text }));
const delta = { messageId: text, offset: number, delta: text };
const citation = object({ url: optional(text), title: optional(text), end: optional(number) });
const part = byType({
  text: { text, citations: optional(list(citation)) },
  reasoning: { text },
  media: { mimeType: text, url: text },
  block: { name: text },
  step: { name: text, text: optional(text) },
  handoff: { to: text },
  plan: { steps: list(object({ names: list(text) })) },
  'tool-call': { id: text, name: text, outcome: optional(object({ status: text })) },
});
const message = object({ id: text, role: text, parts: list(part), usage: optional(usage) });

/** The fields that the store and the inspector rely on. */
const EVENT_FIELDS: Record<AgentEvent['type'], Fields> = {
  open: {},
  stale: {},
  connection: { status: text },
  'subagent-stopped': { id: text },
  draft: { message, status: text },
  thread: { threadId: text },
  'run-start': {},
  'run-end': { error },
  text: delta,
  reasoning: delta,
  'tool-args': { ...delta, toolCallId: text, name: text },
  'tool-result': { toolCallId: text, status: text },
  progress: {},
  ui: { messageId: text, id: text, name: text, props: object({}) },
  'ui-removed': { messageId: text, id: text },
  message: { message },
  'message-end': { messageId: text },
  'message-removed': { messageId: text },
  messages: { messages: list(message) },
  subagent: { id: text, origin: optional(object({ messageId: text })), error },
  interrupts: {
    interrupts: list(object({ id: text, kind: oneOf('approval', 'tool', 'question') })),
  },
  state: { state: object({}) },
  usage: { key: text, usage },
  branches: { branches: list(list(text)) },
  attribution: { stream: text, method: text, buffered: number },
  custom: {},
  warning: { message: text },
};

const times = object({ id: text, startedAt: optional(number), endedAt: optional(number) });

export const recordedEvents = list(
  object({ at: number, event: byType(EVENT_FIELDS), times: optional(list(times)) }),
);
