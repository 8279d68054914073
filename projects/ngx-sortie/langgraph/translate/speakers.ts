import { roleOf, textOf } from '../content/message';
import type { WireMessage } from '../wire/messages';
import type { Entries } from './entries';
import type { Notes } from './notes';
import { messageOf, type Replies } from './replies';

/**
 * Graphs often store one model's words as a human message, so that the next model reads them as a
 * request. This notes those, since the user did not write them.
 */
export function noteSpeakers(
  notes: Notes,
  { entries, replies }: { readonly entries: Entries; readonly replies: Replies },
  node: string,
  written: readonly WireMessage[],
): void {
  for (const message of written) {
    const { id, name } = message;
    if (!id || entries.get(id) || roleOf(message) !== 'user') continue;
    const unstored = entries.all.flatMap((entry) => (!entry.isStored && entry.message) || []);
    const said = [...replies.all.map(messageOf), ...unstored].map(textOf);
    if (name === node || said.includes(textOf(message))) notes.set('speaker', id, name || node);
  }
}

/** Turns the human messages that hold a model's words into that speaker's replies. */
export function withSpeakers(notes: Notes, messages: readonly WireMessage[]): WireMessage[] {
  return messages.map((message) => {
    const name = message.id ? notes.get('speaker', message.id) : undefined;
    return name ? { ...message, type: 'ai', name } : message;
  });
}
