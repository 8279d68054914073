import type { ClientConfig } from '@langchain/langgraph-sdk';
import type { AgentOptions, RunOptions } from 'ngx-sortie';
import type { HttpOptions, ReconnectOptions } from 'ngx-sortie/http';

/** The arguments of a tool that starts a subagent. */
export interface SubagentTool {
  /** The argument that names the subagent. Without one, it is named after the tool. */
  readonly nameArg?: string;
  /** The argument that holds the brief. Default `description`. */
  readonly descriptionArg?: string;
}

/** What the parts of a graph are to the page. Most graphs need none of these. */
export interface GraphOptions {
  /** Tools that take `subagent_type` and `description`. Default `['task']`. */
  readonly subagentToolNames?: readonly string[];
  /** Tools with other arguments, by name. */
  readonly subagentTools?: Readonly<Record<string, SubagentTool>>;
  /** Nodes that get a card each time they run, even if they write to the conversation. */
  readonly subagentNodes?: readonly string[];
  /** The only nodes of the root graph whose text is shown as the answer while it streams. */
  readonly transcriptNodes?: readonly string[];
  /** The key of the conversation in the root's state. Default `messages`. */
  readonly messagesKey?: string;
}

/** A group of the LangGraph server's endpoints, which a route of your own may leave out. */
export type Endpoints = 'state' | 'history' | 'runs' | 'threads';

/** A value, or a function that is called for each turn. */
export type PerTurn<T> = T | (() => T);

/** How to reach a LangGraph server, and what to run there. */
export interface LangGraphOptions extends GraphOptions, HttpOptions {
  /** The server's address. A relative one, such as `/api`, is taken from the page's. */
  readonly apiUrl: string;
  /** The graph's name or an assistant's id. */
  readonly assistantId: string;
  /** For a graph in your own route: what the server has besides starting a run. Default: all. */
  readonly endpoints?: readonly Endpoints[];
  /** The graph's runtime context. */
  readonly context?: PerTurn<RunOptions['context']>;
  /** The configuration of each run. */
  readonly config?: PerTurn<RunOptions['config']>;
  /** Labels for each run, its checkpoints and its traces. */
  readonly metadata?: PerTurn<RunOptions['metadata']>;
  /**
   * Options for the SDK's client. Its headers, key, `onRequest`, `fetch` and `timeoutMs` apply to
   * every request. Its retries are off, since they could start a run twice.
   */
  readonly clientOptions?: Omit<ClientConfig, 'apiUrl'>;
  /** How a broken or silent stream is rejoined. */
  readonly reconnect?: ReconnectOptions;
}

/** An agent on a LangGraph server. */
export interface LangGraphConfig extends AgentOptions, LangGraphOptions {}

export function hasEndpoints({ endpoints }: LangGraphOptions, group: Endpoints): boolean {
  return endpoints?.includes(group) ?? true;
}

export function messagesKeyOf({ messagesKey }: GraphOptions): string {
  return messagesKey ?? 'messages';
}
