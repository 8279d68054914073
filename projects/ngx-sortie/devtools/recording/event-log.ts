import { computed, signal, untracked, type Signal } from '@angular/core';
import type { Agent, AgentEvent } from 'ngx-sortie';
import { descendantsOf } from '../subagents';
import {
  MAX_CHARACTERS,
  MAX_EVENTS,
  toRecording,
  type RecordedEvent,
  type Recording,
  type SubagentTimes,
} from './recording';

/** The events of an agent's open thread. Opening another thread empties it. */
export interface EventLog {
  /** Oldest first. It keeps the first 50,000 events or 16 million characters, so that it replays. */
  readonly events: Signal<readonly RecordedEvent[]>;
  /** How many events came after it was full. */
  readonly dropped: Signal<number>;
  /** Whether the thread already had messages when the log began. */
  readonly startedLate: Signal<boolean>;
  /** What it holds now, ready for `JSON.stringify` or `provideReplay`. */
  toRecording(): Recording;
}

/** The store times only live changes, so restoring a thread needs no search for each card. */
function mayReadClock(event: AgentEvent): boolean {
  if (event.type !== 'subagent') return event.type === 'run-end';
  if (!event.status || event.origin?.restored) return false;
  return (event.status === 'running' ? event.startedAt : event.endedAt) === undefined;
}

class AgentEventLog implements EventLog {
  readonly dropped = signal(0);
  readonly startedLate = signal(false);

  /** Changed in place, so that an event costs the same however long the log is. */
  private readonly entries = signal<RecordedEvent[]>([], { equal: () => false });
  private readonly knownTimes = new Map<string, SubagentTimes>();
  private characters = 0;

  readonly events = computed(() => [...this.entries()]);

  constructor(private readonly agent: Agent) {
    this.startedLate.set(agent.messages().length > 0);
    agent.events$.subscribe((event) => (event.type === 'open' ? this.clear() : this.add(event)));
  }

  toRecording(): Recording {
    return toRecording(this.events());
  }

  private add(event: AgentEvent): void {
    const entries = this.entries();
    if (entries.length < MAX_EVENTS && this.characters <= MAX_CHARACTERS) {
      const entry = { at: Date.now(), event, times: this.changedTimes(event) };
      this.characters += JSON.stringify(entry).length;
      if (this.characters <= MAX_CHARACTERS) {
        entries.push(entry);
        return this.entries.set(entries);
      }
    }
    this.dropped.update((count) => count + 1);
  }

  private changedTimes(event: AgentEvent): SubagentTimes[] | undefined {
    if (!mayReadClock(event)) return undefined;
    const changed = descendantsOf(this.agent)
      .map(({ id, startedAt, endedAt }) => ({ id, startedAt: startedAt(), endedAt: endedAt() }))
      .filter(({ id, startedAt, endedAt }) => {
        const known = this.knownTimes.get(id);
        return known?.startedAt !== startedAt || known?.endedAt !== endedAt;
      });
    for (const times of changed) this.knownTimes.set(times.id, times);
    return changed.length > 0 ? changed : undefined;
  }

  private clear(): void {
    this.entries.set([]);
    this.dropped.set(0);
    this.startedLate.set(false);
    this.knownTimes.clear();
    this.characters = 0;
  }
}

const logs = new WeakMap<Agent, EventLog>();

/** An agent's event log, begun by the first call. Call it early if the inspector opens later. */
export function recordEvents(agent: Agent): EventLog {
  const log = logs.get(agent) ?? untracked(() => new AgentEventLog(agent));
  logs.set(agent, log);
  return log;
}
