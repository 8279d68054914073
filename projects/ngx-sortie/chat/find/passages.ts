import { isUnfinished, type Message, type Part, type Subagent, type ToolCall } from 'ngx-sortie';
import { plainText, valueText } from './plain-text';

/** One step of the way into a thread: a message, and the card or call in it that leads on. */
export interface Step {
  readonly message: Message;
  readonly part?: Part;
}

/** Which of a message's or a part's texts a passage is. */
export type Field = 'text' | 'summary' | 'name' | 'brief' | 'details' | 'result' | 'error';

/** A text that can be searched, and the way to it from the root's transcript. */
export interface Passage {
  readonly path: readonly Step[];
  readonly field: Field;
  readonly text: string;
}

/** The way to a transcript that a card or a call holds. */
export interface Nested {
  readonly path: readonly Step[];
  readonly subagent: Subagent;
}

/** What one message says, in reading order. Transcripts inside it are named, but not read. */
export function passagesOf(message: Message, outer: readonly Step[]): (Passage | Nested)[] {
  const parts = message.parts();
  const firstText = parts.find((part) => part.type === 'text');
  return parts.flatMap((part) => {
    const path = [...outer, { message, part }];
    switch (part.type) {
      case 'text': {
        if (part !== firstText) return [];
        const text = message.role === 'user' ? message.text() : plainText(message.text());
        const field = message.role === 'summary' ? 'summary' : 'text';
        return [{ path: [...outer, { message }], field, text }];
      }
      case 'reasoning':
        return [{ path, field: 'details', text: plainText(part.text()) }];
      case 'step':
        return [{ path, field: 'details', text: plainText(part.text ?? '') }];
      case 'block':
        return [{ path, field: 'details', text: valueText(part.value) }];
      case 'ui':
        return [{ path, field: 'details', text: valueText(part.rawProps()) }];
      case 'tool-call':
        return passagesOfCall(part, path);
      case 'subagent':
        return passagesOfCard(part, path);
      default:
        return [];
    }
  });
}

function passagesOfCall(call: ToolCall, path: readonly Step[]): (Passage | Nested)[] {
  // Arguments that are still being written are not read, and so not parsed.
  const values =
    call.status() === 'pending' ? [] : [call.rawArgs(), call.rawResult(), call.artifact()];
  return [
    { path, field: 'name', text: call.name },
    { path, field: 'details', text: valueText(values) },
    ...call.work().map((subagent) => ({ path, subagent })),
  ];
}

function passagesOfCard(subagent: Subagent, path: readonly Step[]): (Passage | Nested)[] {
  const error = subagent.error();
  const result = subagent.rawResult();
  // A card does not show a result that only repeats its last message.
  const isShown =
    !error &&
    !isUnfinished(subagent.status()) &&
    (typeof result !== 'string' || result.trim() !== subagent.messages().at(-1)?.text().trim());
  return [
    { path, field: 'name', text: subagent.name },
    { path, field: 'brief', text: subagent.description() || valueText(subagent.rawInput()) },
    { path, subagent },
    { path, field: 'result', text: isShown ? plainText(valueText(result)) : '' },
    { path, field: 'error', text: error?.message ?? '' },
  ];
}
