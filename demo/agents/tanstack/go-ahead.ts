import { defineInterrupt, type ChatMiddleware } from '@tanstack/ai';
import { z } from 'zod';

/** A question that no tool asks. */
export const goAhead = defineInterrupt({
  id: 'go-ahead',
  payloadSchema: z.object({ question: z.string() }),
  responseSchema: z.string(),
});

const question = 'Shall I dispatch the specialists?';

/** Asks before the first calls are run, and cancels them on any answer but a yes. */
export const askFirst: ChatMiddleware<unknown, typeof goAhead> = {
  name: 'ask-first',
  onInterruptBoundary({ phase, parentRunId }) {
    if (phase !== 'beforeTools' || parentRunId) return undefined;
    const request = { key: 'dispatch', reason: 'confirmation', message: question };
    return { interrupts: [goAhead.interrupt({ ...request, payload: { question } })] };
  },
  onInterruptResolution(_context, resolutions) {
    const isYes = resolutions
      .for(goAhead)
      .every((each) => each.status === 'resolved' && /^y/i.test(each.response));
    return { toolResume: isYes ? 'continue' : 'cancel' };
  },
};
