import type { Subagent, ToolCall } from 'ngx-sortie';
import { argumentsOf, textArgument } from '../../tool-call/deep-agent-tools';
import type { FileVersion } from './agent-file';

/** A call that writes, edits or deletes, and the subagent that made it. */
export interface Change {
  readonly call: ToolCall;
  readonly subagent?: Subagent;
}

/**
 * The versions of one file, from the writes and edits that succeeded and from what the agent's
 * state holds. During a run the state can be behind the calls, and afterwards it has the last word.
 */
export function toVersions(
  changes: readonly Change[],
  stored: FileVersion | undefined,
  isRunning: boolean,
): FileVersion[] {
  const origin = stored && undoAll(changes, stored.content);
  const versions: FileVersion[] =
    origin === undefined ? [] : [{ encoding: 'utf-8', content: origin }];
  for (const change of changes) {
    const content = apply(change.call, versions.at(-1)?.content);
    if (content !== undefined) versions.push({ ...change, encoding: 'utf-8', content });
  }
  if (!stored) return versions;

  const last = versions.at(-1);
  if (last?.content === stored.content) return [...versions.slice(0, -1), { ...last, ...stored }];
  const isBehind = isRunning && versions.some(({ content }) => content === stored.content);
  return isBehind ? versions : [...versions, stored];
}

/** What a call makes of a text, or `undefined` if it was made on another. */
function apply(call: ToolCall, text: string | undefined): string | undefined {
  if (call.name === 'write_file') return textArgument(call, 'content');
  const [from, to] = replacementOf(call);
  if (from === '') return text ? undefined : to;
  if (!text?.includes(from)) return undefined;
  const everywhere = argumentsOf(call)['replace_all'] === true;
  return everywhere ? text.replaceAll(from, () => to) : text.replace(from, () => to);
}

/** What a file held before its edits, where no write is known and each edit can be taken back. */
function undoAll(changes: readonly Change[], latest: string): string | undefined {
  if (changes.length === 0 || changes.some(({ call }) => call.name === 'write_file')) {
    return undefined;
  }
  let text = latest;
  for (const { call } of [...changes].reverse()) {
    const [from, to] = replacementOf(call);
    const pieces = to ? text.split(to) : [];
    if (pieces.length !== 2) return undefined;
    text = pieces.join(from);
  }
  return text;
}

function replacementOf(call: ToolCall): [from: string, to: string] {
  return [textArgument(call, 'old_string') ?? '', textArgument(call, 'new_string') ?? ''];
}
