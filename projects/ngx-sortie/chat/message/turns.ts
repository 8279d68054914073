import { Injectable, signal } from '@angular/core';
import type { Message, Submission } from 'ngx-sortie';
import { Subject } from 'rxjs';

/** A reader's opinion of an answer. */
export interface Feedback {
  readonly message: Message;
  /** `null` takes an earlier rating back. */
  readonly rating: 'good' | 'bad' | null;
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
  readonly ratings = signal<Readonly<Record<string, Feedback['rating']>>>({});

  rate(message: Message, pressed: 'good' | 'bad'): void {
    const rating = this.ratings()[message.id] === pressed ? null : pressed;
    this.ratings.update((all) => ({ ...all, [message.id]: rating }));
    this.feedback.next({ message, rating });
  }
}
