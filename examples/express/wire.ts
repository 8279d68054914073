// Writes LangGraph's objects as the JSON that the chat reads.
import { BaseMessage } from '@langchain/core/messages';
import type { RunnableConfig } from '@langchain/core/runnables';
import type { StateSnapshot } from '@langchain/langgraph';

/** An error's own text can hold a provider's private words, so it stays in the server's log. */
export const FAILURE = { name: 'Error', message: 'The agent failed.' };

/** A message's own `toJSON` gives the form for LangChain's loader, and not its plain fields. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key, plain: unknown) {
    const original = this[key];
    if (!BaseMessage.isInstance(original)) return plain;
    const { type, data } = original.toDict();
    return { ...data, type };
  });
}

export function toCheckpoint(state: StateSnapshot): object {
  const reference = (config?: RunnableConfig): object | undefined =>
    config && { checkpoint_id: config.configurable?.['checkpoint_id'] };
  const tasks = state.tasks.map(({ id, name, path, result, error, interrupts, state }) => ({
    ...{ id, name, path, result, interrupts },
    error: error && !JSON.stringify(error).includes('Abort') ? FAILURE : undefined,
    checkpoint: state !== undefined || undefined,
  }));
  return {
    values: state.values,
    next: state.next,
    tasks,
    metadata: state.metadata,
    created_at: state.createdAt,
    checkpoint: reference(state.config),
    parent_checkpoint: reference(state.parentConfig),
  };
}
