import { expect, test } from '@playwright/test';
import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import { withTrials } from './headless.js';

const TEXT_TOKEN = /^event: messages[^]*("text-delta"|^data: \[.*?"content":"[^"])/m;

/** Counts what the last of these turns downloads, over all of its requests. */
async function measure(protocol: 'run' | 'thread', assistantId: string, ...turns: string[]) {
  let bodies: { text: string }[] = [];
  const recording = async (url: string, init: RequestInit) => {
    const response = await fetch(url, init);
    const [body, decoder] = [{ text: '' }, new TextDecoder()];
    bodies.push(body);
    const tap = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        body.text += decoder.decode(chunk, { stream: true });
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(tap), response);
  };
  const clientOptions = { callerOptions: { fetch: recording } };
  await withTrials([{ protocol, assistantId, clientOptions }], async (trial) => {
    const agent = trial.open();
    for (const message of turns) {
      bodies = [];
      await agent.submit({ message });
      expect((await trial.settle(agent)).status()).toBe('idle');
    }
  });
  const events = bodies.flatMap(({ text }) => text.split(/(?<=\n\r?\n)/));
  const tokens = events.filter(
    (event) => TEXT_TOKEN.test(event) && !event.includes('"type":"tool"'),
  );
  return {
    perToken: Math.round(Buffer.byteLength(tokens.join('')) / tokens.length),
    total: Buffer.byteLength(events.join('')),
  };
}

test('a token takes under half the bytes on the thread stream @server', async () => {
  const run = await measure('run', 'dispatch', suggestions.fourCards.message);
  const thread = await measure('thread', 'dispatch', suggestions.fourCards.message);
  console.log('Four cards:', { run, thread });
  expect(thread.perToken).toBeLessThan(run.perToken / 2);
  expect(thread.total).toBeLessThan(run.total);
});

test('a turn in a long thread does not download it over and over @server', async () => {
  const { total } = await measure('thread', 'conformance', 'x'.repeat(200_000), 'say hello');
  expect(total).toBeLessThan(2 * 200_000);
});
