import type { SubagentEvent } from 'ngx-sortie';
import type { WireEvent } from '../wire/events';
import { fieldsOf, isRecord } from '../wire/json';
import { briefOf } from './children';
import type { Transcript } from './transcript';

/** The card of the background child that a result announces, if it announces one. */
export function toBackgroundCard(
  result: WireEvent<'TOOL_CALL_RESULT'>,
  parent: Transcript,
  stopsAlone: boolean,
): SubagentEvent | undefined {
  const call = parent.findCall(result.toolCallId);
  if (!call || parent.stepOf(call)?.childOf(call)) return undefined;
  const { background, ...input } = isRecord(call.args) ? call.args : {};
  const id = background === true && fieldsOf(result.content)['subagentRunId'];
  if (typeof id !== 'string') return undefined;
  const description = briefOf(call);
  const { subagentId: parentId, messageId } = call.place;
  return {
    type: 'subagent',
    id,
    status: 'running',
    origin: { parentId, messageId, toolCallId: call.id, background: true, stopsAlone },
    name: call.name,
    description,
    input: description === undefined ? input : undefined,
    startedAt: result.timestamp,
  };
}
