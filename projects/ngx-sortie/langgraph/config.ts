import type { ClientConfig } from '@langchain/langgraph-sdk';
import type { AgentOptions, HeaderSource } from 'ngx-sortie';

/** The arguments of a tool that starts a subagent. */
export interface SubagentTool {
  /** The argument that names the subagent. Without one, it is named after the tool. */
  readonly nameArg?: string;
  /** The argument that holds the brief. Default `description`. */
  readonly descriptionArg?: string;
}

/** Which calls and nodes of a graph are subagents. */
export interface SubagentOptions {
  /** Tools that take `subagent_type` and `description`. Default `['task']`. */
  readonly subagentToolNames?: readonly string[];
  /** Tools with other arguments, by name. */
  readonly subagentTools?: Readonly<Record<string, SubagentTool>>;
  /** Nodes that get a card each time they run, although no tool call starts them. */
  readonly subagentNodes?: readonly string[];
}

/** How a broken stream is rejoined. */
export interface ReconnectOptions {
  /** Failed tries in a row before the run shows an error. Default 5. */
  readonly attempts?: number;
  /** The wait before the second try, in milliseconds. It doubles each time. Default 500. */
  readonly delay?: number;
  /** Milliseconds of silence after which a stream is opened anew. Default 15,000. */
  readonly idleTimeout?: number;
}

/** How to reach a LangGraph server. */
export interface LangGraphConfig extends AgentOptions, SubagentOptions {
  /** The server's address. A relative one, such as `/api`, is taken from the page's. */
  readonly apiUrl: string;
  /** The graph's name or an assistant's id. */
  readonly assistantId: string;
  readonly headers?: HeaderSource;
  /** Options for the SDK's client. Its retries are off, since they could start a run twice. */
  readonly clientOptions?: Omit<ClientConfig, 'apiUrl'>;
  readonly reconnect?: ReconnectOptions;
  /**
   * How runs are streamed. Default `run`. With `thread`, tokens are smaller, but the server can
   * lose a tool call of some models.
   */
  readonly protocol?: 'run' | 'thread';
}
