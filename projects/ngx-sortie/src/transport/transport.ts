import type { Observable } from 'rxjs';
import type { Answer, RunOptions, State } from '../model/values';
import type { BrowserStore } from '../storage/browser-store';
import type { AgentEvent } from './events';
import type { MessageData } from './message-data';

/** What a server needs to know about a tool that lives in the page. */
export interface BrowserToolDeclaration {
  readonly name: string;
  readonly description?: string;
  /** The JSON Schema of its arguments. */
  readonly parameters?: unknown;
}

/** What a run is asked to do. */
export type RunCommand =
  | {
      readonly type: 'submit';
      /** The user's new messages. Their ids may be ones that the server already has. */
      readonly messages: readonly MessageData[];
      readonly state?: State;
      /** What the user's submissions lay over the agent's run options. */
      readonly options?: RunOptions;
      /** Branches off after this message, or at the start if `null`. */
      readonly after?: string | null;
    }
  | { readonly type: 'resume'; readonly answers: Readonly<Record<string, Answer>> }
  /** The last run was accepted and then failed or was lost: rejoin it, or run it again. */
  | { readonly type: 'retry' };

/** A command. One that is sent again keeps its `id`, and must not start a second run. */
export type RunRequest = RunCommand & {
  readonly id: string;
  readonly tools: readonly BrowserToolDeclaration[];
  /** It was sent before, perhaps by a page that is gone, and the server may have accepted it. */
  readonly isRepeat?: boolean;
};

/**
 * The link to one thread. Unsubscribing from any of its observables ends the requests and timers
 * behind it, and leaves the server's run going.
 */
export interface Connection {
  /** Starts a run. Emits `run-start` once it is accepted, and completes when it ends. */
  run(request: RunRequest): Observable<AgentEvent>;
  /**
   * Emits the stored thread, then `run-start` and the events of its active run, if it has one.
   * `branch` is the user message whose version the user last chose.
   */
  restore?(branch?: string): Observable<AgentEvent>;
  /**
   * Whether the thread has changed since this connection last read it. It must cost little, and it
   * rejects if the server cannot be reached. Having it turns on catching up, and recovery: after a
   * `network` error, the same request is sent again or `restore` is called, with no one asking.
   */
  hasChanged?(signal: AbortSignal): Promise<boolean>;
  /** Cancels the run at the server, or one subagent that `stopsAlone`. */
  stop?(subagentId?: string): Promise<void>;
  /** Emits a restored subagent's transcript, and follows a background one until it ends. */
  load?(subagentId: string): Observable<AgentEvent>;
  /** Emits the thread with the messages that its first one, a summary, took the place of. */
  loadEarlier?(): Observable<AgentEvent>;
  /** Emits the branch that holds this user message. Later runs continue it. */
  switchBranch?(messageId: string): Observable<AgentEvent>;
}

/** A thread in a list. */
export interface ThreadSummary {
  readonly id: string;
  readonly title: string;
  /** Milliseconds since the epoch. */
  readonly updatedAt: number;
}

/** One page of threads, newest first. */
export interface ThreadPage {
  readonly threads: readonly ThreadSummary[];
  /** The cursor of the next page, if there may be one. */
  readonly next?: string;
}

/** The user's threads. */
export interface ThreadDirectory {
  /** Lists threads whose title holds `query`, in any letter case. */
  list(options?: { query?: string; cursor?: string; limit?: number }): Promise<ThreadPage>;
  rename(id: string, title: string): Promise<void>;
  delete(id: string): Promise<void>;
}

/** Turns one wire into events. Implement it to use a backend of your own. */
export interface Transport {
  /** Names the backend. Without it, unsent work stays in memory and tabs do not hear each other. */
  readonly id?: string;
  /** Gets the store for its own records before `connect`, and another when the owner changes. */
  useStore?(store: BrowserStore): void;
  /** Links to a thread, or to one that its first run creates. A promise allows lazy loading. */
  connect(threadId: string | null): Connection | Promise<Connection>;
  readonly threads?: ThreadDirectory;
  /** Whether its connections honour `after` and have `switchBranch`. */
  readonly canBranch?: boolean;
}
