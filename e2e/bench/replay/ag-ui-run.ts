import { randomUUID } from 'node:crypto';
import { callsOf, resultOf, startOf, STEP_MS, type Reply, type TimedEvent } from './script.js';

/** The events of a run, as an AG-UI server sends them. */
export function agUiEvents(
  replies: readonly Reply[],
  ids: { threadId: string; runId: string },
): TimedEvent[] {
  const events: TimedEvent[] = [{ at: 0, data: { type: 'RUN_STARTED', ...ids } }];

  function play(replies: readonly Reply[], at: number, subagentRunId?: string): number {
    const emit = (type: string, fields: object, text?: string): number =>
      events.push({ at, data: { type, timestamp: Date.now(), subagentRunId, ...fields }, text });

    for (const reply of replies) {
      const messageId = randomUUID();
      emit('TEXT_MESSAGE_START', { messageId, role: 'assistant' });
      for (const delta of reply.chunks) {
        at += 1000 / reply.rate;
        emit('TEXT_MESSAGE_CONTENT', { messageId, delta }, delta);
      }
      emit('TEXT_MESSAGE_END', { messageId });

      const calls = callsOf(reply);
      for (const { id: toolCallId, name, chunks, replies } of calls) {
        emit('TOOL_CALL_START', { toolCallId, toolCallName: name, parentMessageId: messageId });
        for (const delta of chunks) {
          at += replies ? STEP_MS : 1000 / reply.rate;
          emit('TOOL_CALL_ARGS', { toolCallId, delta });
        }
        emit('TOOL_CALL_END', { toolCallId });
      }
      const start = at;
      const ends = calls.map((call) => {
        const result = resultOf(call);
        at = startOf(call, calls, start);
        if (call.replies) {
          const child = { subagentRunId: randomUUID() };
          emit('SUBAGENT_STARTED', {
            ...child,
            name: call.args['subagent_type'],
            description: call.args['description'],
            parentToolCallId: call.id,
            parentSubagentRunId: subagentRunId,
          });
          at = play(call.replies, at, child.subagentRunId);
          emit('SUBAGENT_FINISHED', { ...child, result });
        }
        emit('TOOL_CALL_RESULT', { messageId, toolCallId: call.id, content: result });
        return at;
      });
      at = Math.max(start, ...ends) + STEP_MS;
    }
    return at;
  }

  events.push({ at: play(replies, 0), data: { type: 'RUN_FINISHED', ...ids } });
  return events;
}
