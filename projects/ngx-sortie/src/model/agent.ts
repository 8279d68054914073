import type { Signal } from '@angular/core';
import type { Observable } from 'rxjs';
import type { AgentEvent } from '../transport/events';
import type { BrowserToolDeclaration, ThreadDirectory } from '../transport/transport';
import type { AgentDefinition } from './definition';
import type { Message } from './message';
import type { LoadState, Transcript } from './transcript';
import type {
  AgentError,
  AgentStatus,
  Answer,
  ConnectionStatus,
  Media,
  RunOptions,
  State,
} from './values';

/** What the user sends. Its run options are laid over the agent's, key by key. */
export interface Submission extends RunOptions {
  readonly message: string;
  readonly attachments?: readonly Media[];
  /** Other input for the graph's state. */
  readonly state?: State;
  /** Goes on from this message, or from the start if `null`. What followed becomes another branch. */
  readonly after?: Message | null;
  /** Waits in the queue if an interrupt is pending, where it would otherwise abandon that. */
  readonly queue?: boolean;
}

/** A message that waits for the current run to end. */
export interface QueuedMessage extends Submission {
  /** The id that its message will have. */
  readonly id: string;
  /** Whether it waits for `send()`, as after a Stop or when its branch is no longer shown. */
  readonly isHeld: Signal<boolean>;
  /** Takes it out of the queue. */
  remove(): void;
  /** Sends it now, stopping the current run if there is one. */
  send(): void;
}

/** What the user has begun to write in one thread, as plain data by name. It outlasts a reload. */
export interface Drafts {
  /** Reads a draft, as a signal does. Stored ones arrive a moment after the thread is opened. */
  get<T>(name: string): T | undefined;
  /** Writes a draft. `undefined` removes it. */
  set(name: string, value: unknown): void;
}

/** The root of a conversation. Its commands never reject: failures show in `error()`. */
export interface Agent<D = unknown> extends Transcript<D> {
  readonly status: Signal<AgentStatus>;
  /** Whether the server can be reached. It has no effect on any status. */
  readonly connection: Signal<ConnectionStatus>;
  /** Why the user's last act had no effect, though nothing failed. Its code is `already-answered`. */
  readonly notice: Signal<AgentError | null>;
  /** Whose data the browser holds, or `null` for the tab's. */
  readonly owner: Signal<string | null>;
  /** The open thread's drafts. */
  readonly drafts: Signal<Drafts>;
  /** Whether a run is under way or a thread is being opened. */
  readonly isLoading: Signal<boolean>;
  /** `null` until the first message creates the thread. */
  readonly threadId: Signal<string | null>;
  /** Messages sent during a run. Each goes when the run before it completes, or on `send()`. */
  readonly queue: Signal<readonly QueuedMessage[]>;
  /** Whether the messages that a summary took the place of are here. See `loadEarlier`. */
  readonly earlier: Signal<LoadState>;
  /** Every event, after it is applied. */
  readonly events$: Observable<AgentEvent>;
  /** The user's threads, where the transport can list them. */
  readonly threads: ThreadDirectory | undefined;
  /** Whether `edit`, `regenerate`, `switchBranch` and `submit({ after })` work on this transport. */
  readonly canBranch: boolean;
  /** Sends a message, or queues it during a run. Resolves when its run ends. */
  submit(submission: Submission): Promise<void>;
  /** Takes back a message whose status is `unsent`, and gives what was submitted. */
  withdraw(message: Message): Submission | undefined;
  /** Answers interrupts by id. Answers that the server needs together are held until all are in. */
  resume(answers: Readonly<Record<string, Answer>>): Promise<void>;
  /** Fetches the messages that a summary took the place of, in a thread that was opened later. */
  loadEarlier(): Promise<void>;
  /** Ends the run. What was written stays. */
  stop(): void;
  /** Tries again whatever failed. */
  retry(): Promise<void>;
  /** Opens a thread, or a new chat if `null`. A run on the old thread goes on at the server. */
  switchThread(id: string | null): void;
  /** Sends another version of a user message, on a new branch. */
  edit(message: Message, text: string): Promise<void>;
  /** Runs the turn that holds this message again, on a new branch. */
  regenerate(message: Message): Promise<void>;
  /** Shows another version of a user message, and what followed it. */
  switchBranch(message: Message, index: number): Promise<void>;
}

/** A tool that lives in the page. */
export interface BrowserTool extends BrowserToolDeclaration {
  /** Computes the result. Without it, the call waits in `interrupts()` for a view to answer. */
  execute?(args: unknown): unknown;
}

/** The options that every transport's provider takes. */
export interface AgentOptions {
  /** The thread to open. A signal is followed; `null` is a new chat. */
  readonly threadId?: string | null | Signal<string | null | undefined>;
  /** Called when a thread is created or switched to. */
  readonly onThreadId?: (id: string | null) => void;
  /**
   * Whose data the browser holds, such as a user's id. Without one, it belongs to the tab's session.
   * A change closes the thread and switches to the new owner's data.
   */
  readonly owner?: string | null | Signal<string | null | undefined>;
  /** Schemas that inputs, arguments and results are checked against. */
  readonly definition?: AgentDefinition;
  readonly browserTools?: readonly BrowserTool[];
  /** The least time between updates of the signals, in milliseconds. Default 40; 0 is at once. */
  readonly updateInterval?: number;
}
