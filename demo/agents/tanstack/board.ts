import { EventType, type StreamChunk } from '@tanstack/ai';
import { z } from 'zod';

const boardSchema = z.looseObject({ dispatched: z.array(z.string()).default([]) });

/** Keeps `state.dispatched`, the names of the children started so far: a snapshot, then deltas. */
export async function* withBoard(
  chunks: AsyncIterable<StreamChunk>,
  state: unknown,
): AsyncIterable<StreamChunk> {
  yield { type: EventType.STATE_SNAPSHOT, snapshot: boardSchema.parse(state ?? {}) };
  for await (const chunk of chunks) {
    yield chunk;
    if (chunk.type === EventType.SUBAGENT_STARTED) {
      const delta = [{ op: 'add' as const, path: '/dispatched/-', value: chunk.name }];
      yield { type: EventType.STATE_DELTA, delta };
    }
  }
}
