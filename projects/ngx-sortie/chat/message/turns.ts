import { Injectable, signal, type TemplateRef } from '@angular/core';
import type { Message, Submission } from 'ngx-sortie';
import { Subject } from 'rxjs';

/** A reader's opinion of an answer. */
export interface Feedback {
  /** The answer that was rated. */
  readonly message: Message;
  /** Its thread. */
  readonly threadId: string | null;
  /** The run that wrote it, where that is known. */
  readonly runId: string | undefined;
  /** `null` takes an earlier rating back. */
  readonly rating: 'good' | 'bad' | null;
}

/** Ratings by the id of their message. */
export type Ratings = Readonly<Record<string, Feedback['rating']>>;

/** What a `chatMessageActions` template is given. */
export interface MessageActionsContext {
  /** The message that the actions are under. */
  readonly $implicit: Message;
}

/** The name of the draft that holds what is in a message's open editor. */
export function editDraftOf({ id }: Message): string {
  return `edit/${id}`;
}

/** What the actions under a chat's messages share with the rest of that chat. */
@Injectable()
export class Turns {
  /** The answer that the next message goes on from, if not the last. */
  readonly after = signal<Message | undefined>(undefined);
  /** Emits a message that was not sent, which the user wants to change in the composer. */
  readonly withdrawn = new Subject<Submission>();
  readonly feedback = new Subject<Feedback>();
  /** By message id, so that a rating outlasts scrolling away and switching threads. */
  readonly ratings = signal<Ratings>({});
  /** The app's own actions. */
  readonly actions = signal<readonly TemplateRef<MessageActionsContext>[]>([]);

  /** Gives a rating, or takes it back if the message has it already. */
  rate(message: Message, pressed: 'good' | 'bad', threadId: string | null): void {
    const rating = this.ratings()[message.id] === pressed ? null : pressed;
    this.ratings.update((all) => ({ ...all, [message.id]: rating }));
    this.feedback.next({ message, rating, threadId, runId: message.runId() });
  }
}
