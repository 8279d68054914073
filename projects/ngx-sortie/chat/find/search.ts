import { computed, linkedSignal, signal, type Signal } from '@angular/core';
import type { Message, Transcript } from 'ngx-sortie';
import { passagesOf, type Nested, type Passage, type Step } from './passages';

/** One place where the query is found. */
export interface Match {
  readonly passage: Passage;
  /** Which of the passage's matches it is, from 0. */
  readonly occurrence: number;
}

interface Hit {
  readonly passage: Passage;
  readonly count: number;
}

/** Matches the query as typed, in any case and with any white space between its words. */
export function toPattern(query: string): RegExp | undefined {
  const words = query.trim().replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return words ? new RegExp(words.replace(/\s+/g, '\\s+'), 'giu') : undefined;
}

/** Whether two matches are the same place, though its text may have grown. */
export function isSameMatch(a: Match | undefined, b: Match | undefined): boolean {
  return a && b ? a.occurrence === b.occurrence && isSamePassage(a.passage, b.passage) : a === b;
}

function isSamePassage(a: Passage, b: Passage): boolean {
  const [one, other] = [a.path.at(-1), b.path.at(-1)];
  return a.field === b.field && one?.message === other?.message && one?.part === other?.part;
}

/** A search of a transcript and all that it holds, which stays up to date as they change. */
export class Search {
  /** What to look for. */
  readonly query = signal('');
  /** What the query matches. Unset while the query is blank. */
  readonly pattern = computed(() => toPattern(this.query()));
  /** How many matches there are. */
  readonly total = computed(() => this.hits().reduce((sum, { count }) => sum + count, 0));
  /** The index of the current match. */
  readonly index = computed(() => {
    const chosen = this.chosen();
    if (!chosen) return 0;
    let before = 0;
    for (const { passage, count } of this.hits()) {
      if (isSamePassage(passage, chosen.passage)) {
        return before + Math.min(chosen.occurrence, count - 1);
      }
      before += count;
    }
    return 0;
  });
  /** The match that the reader is at: the first, until they move. */
  readonly current = computed(() => this.matchAt(this.index()), { equal: isSameMatch });

  private readonly hits = computed(() => (this.pattern() ? this.hitsIn(this.root(), []) : []));
  private readonly chosen = linkedSignal<unknown, Match | undefined>({
    source: this.pattern,
    computation: () => undefined,
  });
  /** Each message is searched by itself, so that a new token searches only its own again. */
  private readonly byMessage = new WeakMap<Message, Signal<readonly (Hit | Nested)[]>>();

  constructor(private readonly root: () => Transcript) {}

  /** Goes to the next or the previous match, and round at the ends. */
  move(by: 1 | -1): void {
    const total = this.total();
    if (total > 0) this.chosen.set(this.matchAt((this.index() + by + total) % total));
  }

  private matchAt(index: number): Match | undefined {
    let occurrence = index;
    for (const { passage, count } of this.hits()) {
      if (occurrence < count) return { passage, occurrence };
      occurrence -= count;
    }
    return undefined;
  }

  private hitsIn(transcript: Transcript, path: readonly Step[]): Hit[] {
    return transcript
      .messages()
      .flatMap((message) => this.hitsOf(message, path)())
      .flatMap((each) => ('subagent' in each ? this.hitsIn(each.subagent, each.path) : each));
  }

  private hitsOf(message: Message, path: readonly Step[]): Signal<readonly (Hit | Nested)[]> {
    const known = this.byMessage.get(message);
    if (known) return known;
    const passages = computed(() => passagesOf(message, path));
    const hits = computed(() => {
      const pattern = this.pattern();
      return passages().flatMap((passage): (Hit | Nested)[] => {
        if ('subagent' in passage) return [passage];
        const count = pattern && passage.text.match(pattern)?.length;
        return count ? [{ passage, count }] : [];
      });
    });
    this.byMessage.set(message, hits);
    return hits;
  }
}
