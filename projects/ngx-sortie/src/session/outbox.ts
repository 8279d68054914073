import { computed, signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import { v4 as uuid } from 'uuid';
import type { Submission } from '../model/agent';
import type { Answer } from '../model/values';
import type { InterruptData } from '../transport/events';

/**
 * A `queued` entry goes by itself when its turn comes, and a `held` one waits for the user. An
 * `unsent` one was tried, and the server refused it or did not answer.
 */
export type EntryStatus = 'queued' | 'held' | 'sending' | 'unsent';

/** A message with all that was submitted with it. Its id is the id of the message. */
export interface MessageEntry {
  readonly kind: 'message';
  readonly id: string;
  readonly status: EntryStatus;
  readonly submission: Omit<Submission, 'after'>;
  /** The id of the message that it goes on from, or `null` for the start. */
  readonly after?: string | null;
}

/** An answer, with what was asked, because a server can use an interrupt's id again. */
export interface AnswerEntry {
  readonly kind: 'answer';
  readonly id: string;
  readonly status: EntryStatus;
  readonly interrupt: Pick<InterruptData, 'id' | 'value'>;
  readonly answer: Answer;
}

export type Entry = MessageEntry | AnswerEntry;

/** What the user has typed or decided in one thread and the server does not have yet, in order. */
export class Outbox {
  private readonly entries = signal<readonly Entry[]>([]);

  readonly messages = computed(() => this.entries().filter((each) => each.kind === 'message'));
  readonly answers = computed(() => this.entries().filter((each) => each.kind === 'answer'));

  get isEmpty(): boolean {
    return this.entries().length === 0;
  }

  messagesThatAre(...statuses: EntryStatus[]): MessageEntry[] {
    return this.messages().filter(({ status }) => statuses.includes(status));
  }

  addMessage({ after, ...submission }: Submission): MessageEntry {
    const entry: MessageEntry = {
      kind: 'message',
      id: uuid(),
      status: 'queued',
      submission,
      after: after && after.id,
    };
    this.entries.update((entries) => [...entries, entry]);
    return entry;
  }

  /** Takes the place of an earlier answer to this interrupt, unless that one is on its way. */
  addAnswer({ id, value }: InterruptData, answer: Answer): void {
    const earlier = this.answers().filter(({ interrupt }) => interrupt.id === id);
    if (earlier.some(({ status }) => status === 'sending')) return;
    this.remove(earlier);
    const interrupt = { id, value };
    const entry: AnswerEntry = { kind: 'answer', id: uuid(), status: 'queued', interrupt, answer };
    this.entries.update((entries) => [...entries, entry]);
  }

  /** The answer that stands for this interrupt. One that the server refused does not. */
  answerTo({ id, value }: InterruptData): AnswerEntry | undefined {
    return this.answers().find(
      ({ interrupt, status }) =>
        status !== 'unsent' && interrupt.id === id && dequal(interrupt.value, value),
    );
  }

  /** The answers that can go now: those of every group whose interrupts are all answered. */
  readyAnswers(pending: readonly InterruptData[]): AnswerEntry[] {
    const groupOf = ({ group, id }: InterruptData): string => group ?? id;
    const open = new Set(pending.filter((each) => !this.answerTo(each)).map(groupOf));
    return pending.flatMap((each) => (!open.has(groupOf(each)) && this.answerTo(each)) || []);
  }

  /** Forgets the answers to interrupts that are no longer pending. */
  keepAnswersTo(pending: readonly InterruptData[]): void {
    const wanted = new Set(pending.map((each) => this.answerTo(each)));
    this.remove(this.answers().filter((each) => !wanted.has(each)));
  }

  mark(entries: readonly Entry[], status: EntryStatus): void {
    const ids = new Set(entries.map(({ id }) => id));
    if (ids.size === 0) return;
    this.entries.update((all) =>
      all.map((each) => (ids.has(each.id) ? { ...each, status } : each)),
    );
  }

  remove(entries: readonly Entry[]): void {
    const ids = new Set(entries.map(({ id }) => id));
    if (ids.size > 0) this.entries.update((all) => all.filter(({ id }) => !ids.has(id)));
  }
}
