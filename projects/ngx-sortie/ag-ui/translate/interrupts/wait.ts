import type { ResumeEntry, ToolCall, ToolMessage } from '@ag-ui/core';
import type { Answer, InterruptData } from 'ngx-sortie';
import type { Transcript } from '../transcript';

/** Answers, by the ids of what they answer. */
export type Answers = Readonly<Record<string, Answer>>;

/** How an answer travels in the next request. A browser tool's result is in the transcript. */
export interface Reply {
  readonly resume?: ResumeEntry;
  readonly message?: ToolMessage;
  /** A call that the transcript leaves out, and that the `resume` entry answers. */
  readonly call?: ToolCall;
  /** A LangGraph interrupt's id, where that is known, and the value that resumes it. */
  readonly command?: readonly [id: string | undefined, value: unknown];
}

/** One thing that an ended run waits for. */
export interface Wait {
  /** What the page asks. One request of LangChain's can be about several calls. */
  readonly parts: readonly InterruptData[];
  /** The transcript that holds its calls. */
  readonly transcript: Transcript;
  /**
   * What the server needs if the user moves on without answering: nothing, a reply that cancels,
   * or another thread, because it could take any reply for an answer.
   */
  readonly ifIgnored: 'nothing' | 'cancel' | 'new-thread';
  /** Whether the answer is the call's own result, which the transcript then carries. */
  readonly isResult?: boolean;
  /** After this it can only be cancelled. */
  readonly expiresAt?: string;
  /** Without an answer, the reply cancels. */
  reply(answers: Answers): Reply;
}
