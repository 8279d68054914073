import { computed, type Signal } from '@angular/core';
import type { Message, Transcript } from 'ngx-sortie';

type Conversation = Pick<Transcript, 'messages'>;

/** Worked out once for each transcript, and not by each of its messages. */
const hasSeveralSpeakers = new WeakMap<Conversation, Signal<boolean>>();

/**
 * The name to show above a message. It is shown only if several agents speak in the transcript, and
 * then only where one of them starts to.
 */
export function speakerOf(message: Message, transcript: Conversation): string | undefined {
  const name = message.role === 'assistant' ? message.name() : undefined;
  if (!name || !isShared(transcript) || !speaks(message)) return undefined;
  const messages = transcript.messages();
  const index = messages.lastIndexOf(message);
  const before = messages.findLast((each, at) => at < index && speaks(each));
  return before?.role === 'assistant' && before.name() === name ? undefined : name;
}

function isShared(transcript: Conversation): boolean {
  const countsSeveral = (): boolean => {
    const replies = transcript.messages().filter(({ role }) => role === 'assistant');
    return new Set(replies.map((reply) => reply.name()).filter(Boolean)).size > 1;
  };
  const answer = hasSeveralSpeakers.get(transcript) ?? computed(countsSeveral);
  hasSeveralSpeakers.set(transcript, answer);
  return answer();
}

/** A hand-off and a step name their own subject. */
function speaks(message: Message): boolean {
  return message.parts().some(({ type }) => type !== 'handoff' && type !== 'step');
}
