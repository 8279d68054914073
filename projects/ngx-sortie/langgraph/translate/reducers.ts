import { isList, isRecord } from '../wire/graph-events';

/** A reducer that LangGraph's own libraries use. */
export interface Reducer {
  /** Whether a write looks like that library's. A graph can use the same key in another way. */
  fits(write: unknown): boolean;
  apply(old: unknown, write: unknown): unknown;
  /** Whether the result depends on the old value. */
  readonly merges: boolean;
}

/** A component that a graph pushed, or its removal. */
export interface UiMessage {
  readonly type: 'ui' | 'remove-ui';
  readonly id: string;
  readonly name?: string;
  readonly props?: Readonly<Record<string, unknown>>;
  /** The message that it belongs to is `message_id` on Python, and `id` on JS. */
  readonly metadata?: {
    readonly merge?: boolean;
    readonly message_id?: string;
    readonly id?: string;
  };
}

export function isUiMessage(value: unknown): value is UiMessage {
  const isUi = isRecord(value) && (value['type'] === 'ui' || value['type'] === 'remove-ui');
  return isUi && typeof value['id'] === 'string';
}

/** The components in a value of the `ui` key, or in a write to it. */
export function uiMessagesIn(value: unknown): UiMessage[] {
  return [value].flat().filter(isUiMessage);
}

export function reduceUi(old: unknown, write: unknown): UiMessage[] {
  const byId = new Map(uiMessagesIn(old).map((each) => [each.id, each]));
  for (const message of uiMessagesIn(write)) {
    const earlier = message.metadata?.merge ? byId.get(message.id)?.props : undefined;
    if (message.type === 'remove-ui') byId.delete(message.id);
    else byId.set(message.id, { ...message, props: { ...earlier, ...message.props } });
  }
  return [...byId.values()];
}

const hasField = (value: unknown, field: string): boolean => isRecord(value) && field in value;

/** Merges by key, and `null` deletes. */
function recordsWith(field: string): Reducer {
  return {
    merges: true,
    fits: (write) =>
      isRecord(write) && Object.values(write).every((each) => !each || hasField(each, field)),
    apply: (old, write) => {
      const merged = { ...(isRecord(old) && old), ...(isRecord(write) && write) };
      return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
    },
  };
}

const REDUCERS = new Map<string, Reducer>([
  [
    'todos',
    {
      merges: false,
      fits: (write) =>
        isList(write) &&
        write.every((each) => hasField(each, 'content') && hasField(each, 'status')),
      apply: (_, write) => write,
    },
  ],
  ['files', recordsWith('content')],
  ['asyncTasks', recordsWith('threadId')],
  ['async_tasks', recordsWith('thread_id')],
  ['ui', { merges: true, fits: (write) => [write].flat().every(isUiMessage), apply: reduceUi }],
]);

/** The reducer that is known to handle this write, if any is. */
export function reducerFor(key: string, write: unknown): Reducer | undefined {
  const reducer = REDUCERS.get(key);
  return reducer?.fits(write) ? reducer : undefined;
}
