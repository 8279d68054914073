import type { Subagent, ToolCall } from 'ngx-sortie';

/** What a file held at one time. */
export interface FileVersion {
  /** Whether `content` is text or bytes. */
  readonly encoding: 'utf-8' | 'base64';
  /** The whole file. */
  readonly content: string;
  /** The call that wrote it. Unset for a version that is known only from the agent's state. */
  readonly call?: ToolCall;
  /** The subagent that made the call. Unset if the root did. */
  readonly subagent?: Subagent;
}

/** A file of an agent, as its latest version. */
export interface AgentFile extends FileVersion {
  /** Where the agent keeps it. */
  readonly path: string;
  /** The last part of its path. */
  readonly name: string;
  /** `writing` while its text streams, and `unsaved` while the call runs or waits for approval. */
  readonly status: 'writing' | 'unsaved' | 'saved';
  /** Whether the agent keeps it for itself, such as a tool result too large for its context. */
  readonly isInternal: boolean;
  /** The versions that are known, oldest first and ending with this one. */
  readonly versions: readonly FileVersion[];
}
