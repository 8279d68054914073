import { dequal } from 'dequal/lite';
import type { State } from 'ngx-sortie';
import { reducerFor } from './reducers';

/** LangChain's agents steer themselves with these, and the server does not return them. */
const PRIVATE_KEY = /^_|^(jumpTo|jump_to)$/;

/**
 * A graph's state without its messages, holding only what the server held. A stream gives writes
 * and not their results, so a key whose reducer is not known has to be fetched.
 */
export class GraphState {
  private current: State = {};
  /** The keys that are kept current by applying their reducer. */
  private readonly reduced = new Set<string>();
  private readonly fetched = new Set<string>();
  /** Writes with a known reducer that wait for the value which they merge into. */
  private waiting: (readonly [key: string, write: unknown])[] = [];

  /** `isKnown` is false for a child, which starts from values that the stream does not show. */
  constructor(private isKnown: boolean) {}

  get values(): State {
    return this.current;
  }

  /** The keys that only the server can say the value of. */
  get keysToFetch(): string[] {
    return [...new Set([...this.fetched, ...this.waiting.map(([key]) => key)])];
  }

  /** Applies one write as far as that is possible. Says whether the state has to be fetched. */
  write(update: State): boolean {
    let mustFetch = false;
    for (const [key, write] of Object.entries(update)) {
      const isNothing = this.current[key] === undefined && (write === null || dequal(write, {}));
      if (isNothing || PRIVATE_KEY.test(key)) continue;
      const reducer = this.fetched.has(key) ? undefined : reducerFor(key, write);
      if (reducer && (this.isKnown || !reducer.merges)) {
        this.reduced.add(key);
        this.set({ [key]: reducer.apply(this.current[key], write) });
        continue;
      }
      mustFetch = true;
      if (reducer) this.waiting.push([key, write]);
      else {
        this.fetched.add(key);
        this.reduced.delete(key);
      }
    }
    return mustFetch;
  }

  /** Takes values that were fetched during a run. They can be older than the stream. */
  merge(values: State): void {
    this.set(Object.fromEntries(Object.entries(values).filter(([key]) => !this.reduced.has(key))));
    this.isKnown = true;
    for (const [key, write] of this.waiting.splice(0)) this.write({ [key]: write });
  }

  /** Takes the whole state as it is stored. */
  replace(values: State): void {
    this.current = values;
    this.isKnown = true;
    this.waiting = [];
    this.settle();
  }

  /** Forgets which keys were written, once their last values have been asked for. */
  settle(): void {
    this.reduced.clear();
    this.fetched.clear();
  }

  private set(values: State): void {
    const isSame = Object.entries(values).every(([key, value]) => dequal(this.current[key], value));
    if (!isSame) this.current = { ...this.current, ...values };
  }
}
