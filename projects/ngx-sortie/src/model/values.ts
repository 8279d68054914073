/**
 * Where a subagent or a tool call stands: `pending` while its call is being written, and
 * `suspended` while it or a descendant waits for a person. It is `unknown` if the page lost sight
 * of it and cannot say how it ended.
 */
export type WorkStatus =
  'pending' | 'running' | 'suspended' | 'complete' | 'error' | 'stopped' | 'unknown';

/** Whether the server can be reached. It is `offline` while the browser has no network. */
export type ConnectionStatus = 'online' | 'reconnecting' | 'offline';

/** Where the agent stands. `restoring` lasts while a thread is being opened. */
export type AgentStatus = 'idle' | 'restoring' | 'running' | 'suspended' | 'error';

/** `sending` and `unsent` apply to the user's messages: on the way, and refused or not delivered. */
export type MessageStatus = 'sending' | 'unsent' | 'streaming' | 'complete' | 'stopped';

/** A `summary` stands for earlier messages that the agent has condensed. */
export type Role = 'user' | 'assistant' | 'summary';

/**
 * Why a model stopped writing: it was done, reached its length limit, called tools, or refused.
 * A reason that fits none of these keeps the provider's own word.
 */
export type FinishReason = 'stop' | 'length' | 'tool-calls' | 'refusal' | (string & {});

/** What a turn runs with, beside its input. LangGraph takes all three, and AG-UI `context`. */
export interface RunOptions {
  /** The graph's runtime context. */
  readonly context?: Readonly<Record<string, unknown>>;
  /** The run's configuration. */
  readonly config?: {
    readonly configurable?: Readonly<Record<string, unknown>>;
    readonly recursion_limit?: number;
    readonly tags?: readonly string[];
  };
  /** Labels for the run, its checkpoints and its traces. */
  readonly metadata?: Readonly<Record<string, unknown>>;
}

/** A failure, as plain data. */
export interface AgentError {
  readonly message: string;
  /**
   * `network`, `http`, `run`, `limit`, `unavailable`, `storage`, `outdated`, `deleted`,
   * `unknown-outcome`, `stop-pending`, `stop-failed`, `unsent`, or a server's own code.
   */
  readonly code?: string;
  /** The HTTP status, where a response caused it. */
  readonly status?: number;
  /** What was thrown, for the developer. */
  readonly cause?: unknown;
}

/** Tokens spent. */
export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly totalTokens: number;
}

/** A source that a text cites. */
export interface Citation {
  readonly url?: string;
  readonly title?: string;
  readonly quote?: string;
}

/** An image, a document or another file. */
export interface Media {
  readonly mimeType: string;
  /** A `data:` URL or a remote one. */
  readonly url: string;
  readonly name?: string;
}

/** One step of a router's plan. */
export interface PlanStep {
  readonly names: readonly string[];
  readonly order: 'parallel' | 'sequence';
}

/** What a person can do with a tool call that needs approval. */
export type Decision = 'approve' | 'edit' | 'reject' | 'respond';

/** The answer to an interrupt: a decision, any value, or a browser tool's failure. */
export type Answer =
  | { readonly type: 'approve' }
  | { readonly type: 'edit'; readonly args: unknown }
  | { readonly type: 'reject'; readonly reason?: string }
  | { readonly type: 'respond'; readonly message: string }
  | { readonly type: 'value'; readonly value: unknown }
  | { readonly type: 'error'; readonly message: string };

/** A graph's state, without its messages. */
export type State = Readonly<Record<string, unknown>>;
