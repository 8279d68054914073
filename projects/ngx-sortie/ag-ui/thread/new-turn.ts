import { mergeRunOptions, TransportError, type RunRequest } from 'ngx-sortie';
import type { AgUiOptions } from '../options';
import type { StoredTurn } from '../storage/format';
import { Conversation } from '../translate/conversation';

/** The turn that a submission opens on the branch that is shown. It has no run yet. */
export function createTurn(
  request: RunRequest & { type: 'submit' },
  path: readonly StoredTurn[],
  options: AgUiOptions,
): StoredTurn {
  const { messages, state, after } = request;
  const id = messages[0]?.id ?? request.id;
  let parent = after === null ? undefined : path.findLast((turn) => turn.id !== id);
  if (after) {
    parent = path[new Conversation(options, path).turnIndexOf(after)];
    if (!parent) throw new TransportError(`This thread has no message ${after}.`, 'storage');
  }
  const given = typeof options.context === 'function' ? options.context() : options.context;
  const { context } = mergeRunOptions({ context: given }, request.options);
  const turn = { id, createdAt: Date.now(), state, context, runs: [], background: [] };

  // Several messages can open a turn. A fork between them takes the earlier ones along.
  const kept = 1 + (parent?.messages.findIndex((message) => message.id === after) ?? -1);
  if (!parent || kept === 0 || kept === parent.messages.length) {
    return { ...turn, parentId: parent?.id ?? null, depth: (parent?.depth ?? -1) + 1, messages };
  }
  const opening = [...parent.messages.slice(0, kept), ...messages];
  return { ...turn, parentId: parent.parentId, depth: parent.depth, messages: opening };
}
