import type { AgentEvent, MessageData } from 'ngx-sortie';
import type { RunSink } from './thread-channel';

/** To the page the user's request is still on its way, so it must not hear of this run's. */
const UNTOLD: readonly AgentEvent['type'][] = ['run-start', 'run-end', 'connection'];

/** A sink for a run that goes ahead of the user's messages. What it writes is shown above them. */
export function aboveDrafts(drafts: readonly MessageData[], sink: RunSink): RunSink {
  const seen = new Set<string | undefined>([undefined]);
  const moveToEnd = drafts.flatMap((message): AgentEvent[] => [
    { type: 'message-removed', messageId: message.id },
    { type: 'draft', message, status: 'sending' },
  ]);
  return {
    ...sink,
    emit(events) {
      const { size } = seen;
      for (const event of events) seen.add(messageIdOf(event));
      sink.emit(events.filter(({ type }) => !UNTOLD.includes(type)));
      if (seen.size > size) sink.emit(moveToEnd);
    },
  };
}

function messageIdOf(event: AgentEvent): string | undefined {
  if (event.type === 'subagent') return event.origin?.messageId;
  if ('message' in event && typeof event.message === 'object') return event.message.id;
  return 'messageId' in event ? event.messageId : undefined;
}
