import {
  LoadChildCapability,
  provideLoadChild,
  type ChatMiddleware,
  type ModelMessage,
} from '@tanstack/ai';

interface StoredChild {
  agent: string | undefined;
  messages: ModelMessage[];
}

/**
 * Keeps finished children in memory, so that a call can continue one by `sessionId`. It stands in
 * for `@tanstack/ai-persistence`, through the same capability.
 */
export class ChildStore {
  private readonly children = new Map<string, StoredChild>();

  /** For the parent's chat: gives its agent tools a `sessionId`. */
  readonly loader: ChatMiddleware = {
    name: 'load-child',
    provides: [LoadChildCapability],
    setup: (context) => provideLoadChild(context, async (id) => this.children.get(id)),
  };

  /** For each child's chat: saves its transcript. */
  readonly recorder: ChatMiddleware = {
    name: 'save-child',
    onFinish: ({ subagentRunId, subagentName, messages }) => {
      if (!subagentRunId) return;
      this.children.set(subagentRunId, { agent: subagentName, messages: [...messages] });
    },
  };
}
