import type { Signal } from '@angular/core';
import type { Declared, Inferred, NameIn } from './definition';
import type { Interrupt } from './interrupt';
import type { Message } from './message';
import type { AgentError, State, Usage, WorkStatus } from './values';

/** What the root agent and every subagent have in common. */
export interface Transcript<D = unknown, Owner = D> {
  readonly messages: Signal<readonly Message<D, Owner>[]>;
  /** Its direct dispatches in order, by tool-call id, without the `pending` ones. */
  readonly subagents: Signal<ReadonlyMap<string, Subagent<D>>>;
  /** What it and its descendants wait for. */
  readonly interrupts: Signal<
    readonly Interrupt<Owner | Declared<D, 'subagents'>[NameIn<D, 'subagents'>]>[]
  >;
  /** Its graph's state, without the messages. */
  readonly state: Signal<Partial<Inferred<Owner, 'state', State>>>;
  /** The tokens that it and its loaded descendants have spent, where the server says. */
  readonly usage: Signal<Usage | undefined>;
  /** Whether `usage` leaves out a subagent whose transcript is not here. */
  readonly isUsagePartial: Signal<boolean>;
  /** The latest thing that its tools reported in this run, where no single call can be named. */
  readonly progress: Signal<unknown>;
  readonly error: Signal<AgentError | null>;
}

/** Whether a subagent's transcript is here. After `failed`, `load()` tries again. */
export type LoadState = 'unloaded' | 'loading' | 'loaded' | 'unavailable' | 'failed';

/** One dispatch of one kind of subagent. */
export interface NamedSubagent<
  D = unknown,
  Name extends string = string,
  Own = unknown,
> extends Transcript<D, Own> {
  readonly type: 'subagent';
  /** Unique in the thread. */
  readonly id: string;
  /** The call that started it, unless a router did. */
  readonly toolCallId: string | undefined;
  readonly name: Name;
  /** The subagent that dispatched it, or `null` if the root did. */
  readonly parent: Subagent<D> | null;
  /** Its step in a router's plan, from 0. */
  readonly step: number | undefined;
  /** Whether it can outlive its parent's run. */
  readonly isBackground: boolean;
  /** Whether `stop()` ends it alone. Otherwise the whole run stops. */
  readonly stopsAlone: boolean;
  readonly status: Signal<WorkStatus>;
  /** The brief that it was given. */
  readonly description: Signal<string>;
  /** Its input, if it fits the declared schema. */
  readonly input: Signal<Inferred<Own, 'input'> | undefined>;
  /** Its input as sent. */
  readonly rawInput: Signal<unknown>;
  /** What it returned, if it fits the declared schema. JSON text is parsed. */
  readonly result: Signal<Inferred<Own, 'output'> | undefined>;
  /** What it returned, as sent. */
  readonly rawResult: Signal<unknown>;
  /** Milliseconds since the epoch, where known. */
  readonly startedAt: Signal<number | undefined>;
  /** Milliseconds since the epoch, where known. Unset while it works. */
  readonly endedAt: Signal<number | undefined>;
  readonly loadState: Signal<LoadState>;
  /** Ends it and its descendants. See `stopsAlone`. */
  stop(): void;
  /** Fetches a restored subagent's transcript, once. Never rejects: see `loadState`. */
  load(): Promise<void>;
}

/** A dispatch of one of the subagents that `D` declares. Checking `name` narrows it. */
export type Subagent<D = unknown, Name extends NameIn<D, 'subagents'> = NameIn<D, 'subagents'>> = {
  [N in Name]: NamedSubagent<D, N, Declared<D, 'subagents'>[N]>;
}[Name];
