import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { interrupt } from '@langchain/langgraph';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { model } from './models.js';

const currentCall = new AsyncLocalStorage<string | undefined>();
const text = z.object({ text: z.string() });
export const named = (name: string) => ({ name, description: name });

/** Lets a child learn which call started it, and makes `call_first` start last. */
export async function asCall<T>(id: string | undefined, run: () => T) {
  if (id === 'call_first') await sleep(800);
  return currentCall.run(id, run);
}

export const echo = tool(({ text }) => `Echoed ${text}.`, { ...named('echo'), schema: text });

export const publish = tool(({ text }) => `Published ${text}.`, {
  ...named('publish'),
  schema: text,
});

export const askOddly = tool(() => JSON.stringify(interrupt([7, { nested: [null, true] }])), {
  ...named('ask_oddly'),
  schema: z.object({}),
});

const whoami = tool(() => currentCall.getStore(), { ...named('whoami'), schema: z.object({}) });

export const workerTools = [echo, whoami, askOddly];

export const worker = (name = 'worker') =>
  createAgent({ name, model: model('worker'), tools: workerTools });

const adviser = createAgent({ name: 'adviser', model: model('aside') });

export const consult = tool(
  async ({ question }) => {
    await adviser.invoke({ messages: [{ role: 'user', content: question }] });
    return 'Consulted.';
  },
  { ...named('consult'), schema: z.object({ question: z.string() }) },
);
