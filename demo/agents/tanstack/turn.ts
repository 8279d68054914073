import type { ModelMessage } from '@tanstack/ai';

/** A tool call of the current turn, with what it returned. */
export interface Outcome {
  name: string;
  args: Record<string, unknown>;
  result: Record<string, unknown>;
}

/** What a script knows when it replies. */
export interface Turn {
  /** The text of the last user message. */
  request: string;
  /** The kinds of file attached to it, such as `image`. */
  attachments: string[];
  /** The calls answered since then, in call order. */
  outcomes: Outcome[];
  /** What assistants have written since then, such as the reports of a plan's earlier steps. */
  notes: string;
  /** How many replies it has had. */
  replies: number;
  /** The last thing that an assistant said before it. */
  previousAnswer: string;
}

/** Reads the current turn from a conversation. */
export function readTurn(messages: readonly ModelMessage[]): Turn {
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const content = messages[start]?.content;
  const since = messages.slice(start + 1);
  return {
    request: textOf(messages[start]),
    attachments: Array.isArray(content)
      ? content.map(({ type }) => type).filter((type) => type !== 'text')
      : [],
    outcomes: since
      .flatMap(({ toolCalls }) => toolCalls ?? [])
      .flatMap(({ id, function: { name, arguments: args } }) => {
        const answer = since.find(({ toolCallId }) => toolCallId === id);
        return answer ? [{ name, args: fieldsOf(args), result: fieldsOf(textOf(answer)) }] : [];
      }),
    notes: since
      .filter(({ role }) => role === 'assistant')
      .map(textOf)
      .join('\n\n')
      .trim(),
    replies: since.filter(({ role }) => role === 'assistant').length,
    previousAnswer: textOf(messages.slice(0, start).findLast(({ role }) => role === 'assistant')),
  };
}

function textOf(message: ModelMessage | undefined): string {
  const content = message?.content ?? '';
  return typeof content === 'string'
    ? content
    : content.map((part) => (part.type === 'text' ? part.content : '')).join('');
}

/** The fields of a JSON object. Any other value is its `result`. */
function fieldsOf(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? { ...value } : { result: value };
  } catch {
    return { result: text };
  }
}
