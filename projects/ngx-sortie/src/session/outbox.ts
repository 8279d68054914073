import { computed, type Signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import { v4 as uuid } from 'uuid';
import type { Submission } from '../model/agent';
import type { Answer } from '../model/values';
import { sameItems } from '../state/equality';
import type { InterruptData } from '../transport/events';
import type { ThreadRecords } from './thread-records';

const PREFIX = 'entry/';

/**
 * A `queued` entry goes by itself when its turn comes, and a `held` one waits for the user. An
 * `unsent` one failed, and goes along with the next. A `refused` one would fail again as it is. A
 * `stopped` one was on its way when the user pressed Stop.
 */
export type EntryStatus = 'queued' | 'held' | 'sending' | 'unsent' | 'refused' | 'stopped';

interface EntryBase {
  readonly id: string;
  /** Its place among the entries, also those that another page wrote. */
  readonly order: number;
  readonly status: EntryStatus;
  /** It has been sent before, so the server may have it. */
  readonly wasSent?: boolean;
}

/** A message with all that was submitted with it. Its id is the id of the message. */
export interface MessageEntry extends EntryBase {
  readonly kind: 'message';
  readonly submission: Omit<Submission, 'after'>;
  /** The id of the message that it goes on from, or `null` for the start. */
  readonly after?: string | null;
  /** The id of the last user message when it was written, which names the branch it is for. */
  readonly follows?: string;
}

type Question = Pick<InterruptData, 'id' | 'value'>;

/** An answer, with what was asked, because a server can use an interrupt's id again. */
export interface AnswerEntry extends EntryBase {
  readonly kind: 'answer';
  readonly interrupt: Question;
  readonly answer: Answer;
}

export type Entry = MessageEntry | AnswerEntry;

/** Whether two interrupts ask the same thing. */
export function isSameQuestion(one: Question, other: Question): boolean {
  return one.id === other.id && dequal(one.value, other.value);
}

/** What the user has typed or decided in one thread and the server does not have yet, in order. */
export class Outbox {
  readonly entries: Signal<readonly Entry[]> = computed(
    () =>
      this.records
        .all<Entry>(PREFIX)
        .map(([, entry]) => entry)
        .sort((a, b) => a.order - b.order),
    { equal: sameItems },
  );
  readonly messages = computed(() => this.entries().filter((each) => each.kind === 'message'));
  readonly answers = computed(() => this.entries().filter((each) => each.kind === 'answer'));

  constructor(private readonly records: ThreadRecords) {}

  messagesThatAre(...statuses: EntryStatus[]): MessageEntry[] {
    return this.messages().filter(({ status }) => statuses.includes(status));
  }

  addMessage({ after, ...submission }: Submission, follows?: string): MessageEntry {
    return this.add({ kind: 'message', submission, after: after && after.id, follows });
  }

  /** Takes the place of an earlier answer to this interrupt, unless that one is on its way. */
  addAnswer({ id, value }: InterruptData, answer: Answer): void {
    const earlier = this.answers().filter(({ interrupt }) => interrupt.id === id);
    if (earlier.some(({ status }) => status === 'sending')) return;
    this.remove(earlier);
    this.add({ kind: 'answer', interrupt: { id, value }, answer });
  }

  /** The answer that stands for this interrupt. One that failed does not. */
  answerTo(asked: InterruptData): AnswerEntry | undefined {
    return this.answers().find(
      ({ interrupt, status }) =>
        (status === 'queued' || status === 'sending') && isSameQuestion(interrupt, asked),
    );
  }

  /** The answers that can go now: those of every group whose interrupts are all answered. */
  readyAnswers(pending: readonly InterruptData[]): AnswerEntry[] {
    const groupOf = ({ group, id }: InterruptData): string => group ?? id;
    const open = new Set(pending.filter((each) => !this.answerTo(each)).map(groupOf));
    return pending.flatMap((each) => (!open.has(groupOf(each)) && this.answerTo(each)) || []);
  }

  /** Forgets the answers to interrupts that are no longer pending, and returns them. */
  keepAnswersTo(pending: readonly InterruptData[]): AnswerEntry[] {
    const dropped = this.answers().filter(
      ({ interrupt }) => !pending.some((each) => isSameQuestion(interrupt, each)),
    );
    this.remove(dropped);
    return dropped;
  }

  /** Changes the status of those of these entries that are still here. */
  mark(
    entries: readonly Entry[],
    status: EntryStatus,
    changes?: Pick<MessageEntry, 'wasSent' | 'follows'>,
  ): void {
    const ids = new Set(entries.map(({ id }) => id));
    const current = this.entries().filter(({ id }) => ids.has(id));
    this.records.setAll(current.map((each) => [PREFIX + each.id, { ...each, ...changes, status }]));
  }

  /** Makes the queued messages wait for the user. */
  holdQueued(): void {
    this.mark(this.messagesThatAre('queued'), 'held');
  }

  remove(entries: readonly Entry[]): void {
    this.records.setAll(entries.map(({ id }) => [PREFIX + id, undefined]));
  }

  private add<const T extends Partial<Entry>>(content: T): T & EntryBase {
    const order = Math.max(Date.now(), (this.entries().at(-1)?.order ?? 0) + 1);
    const entry = { ...content, id: uuid(), order, status: 'queued' as const };
    this.records.set(PREFIX + entry.id, entry);
    return entry;
  }
}
