import { expect, test } from '@playwright/test';
import type { Agent } from 'ngx-sortie';
import { outline, servers, withTrials, type Config } from './headless.js';

const config = { assistantId: 'conformance', protocol: 'thread' } as const;
const HELLO = ['user: say hello', 'assistant: Hello from the agent, with a café and a 🛫.'];

const through = (fetch: (url: string, init: RequestInit) => Promise<Response>): Config => ({
  ...config,
  clientOptions: { callerOptions: { fetch } },
  reconnect: { delay: 10 },
});

/** Passes a run's real events through `edit`, one at a time. It cuts the stream by throwing. */
async function tamper(url: string, init: RequestInit, edit: (event: string) => string) {
  const response = await fetch(url, init);
  if (!String(init.body).includes('"since"')) return response;
  let rest = '';
  const editor = new TransformStream<string, string>({
    transform(text, controller) {
      const events = (rest + text).split(/(?<=\r?\n\r?\n)/);
      rest = /\n\r?\n$/.test(events.at(-1)!) ? '' : events.pop()!;
      for (const event of events) controller.enqueue(edit(event));
    },
  });
  const body = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(editor);
  return new Response(body.pipeThrough(new TextEncoderStream()), response);
}

function record(agent: Agent) {
  const seen = { text: '', warnings: [] as string[] };
  agent.events$.subscribe((event) => {
    if (event.type === 'text') seen.text += event.delta;
    if (event.type === 'warning') seen.warnings.push(event.message);
  });
  return seen;
}

test.describe('the thread stream @server', () => {
  test('brings each token of a later turn once through cuts, with fresh headers', async () => {
    const tokens: (string | null)[] = [];
    const cuts = new Set([' the', ' with', ' café']);
    let issued = 0;
    const cutting = through((url, init) => {
      tokens.push(new Headers(init.headers).get('x-token'));
      return tamper(url, init, (event) => {
        if (cuts.delete(/"text-delta","text":"(.*?)"/.exec(event)?.[1] ?? '')) {
          throw new TypeError('terminated');
        }
        return event;
      });
    });
    const headers = () => ({ 'x-token': String(++issued) });
    await withTrials([config, { ...cutting, headers }], async (clean, trial) => {
      const threadId = (await clean.run('say hello')).threadId();
      const agent = await trial.settle(trial.open(threadId));
      const seen = record(agent);
      await agent.submit({ message: 'say hello' });
      expect(outline(await trial.settle(agent))).toEqual([...HELLO, ...HELLO]);
      const words = HELLO[1]!.slice('assistant: '.length).split(/(?= )/);
      // Python's dev server may leave out what is said while a reader joins.
      if (servers().language === 'typescript') expect(seen.text).toBe(words.join(''));
      else expect(seen.text).toMatch(new RegExp(`^(${words.join(')?(')})?$`));
      expect(cuts.size).toBeLessThan(3);
      expect(new Set(tokens).size).toBe(tokens.length);
    });
  });

  test('skips a malformed event with a warning', async () => {
    let count = 0;
    const spoiling = through((url, init) =>
      tamper(url, init, (event) =>
        event.replace('"text-delta"', (word) => (++count === 2 ? '' : word)),
      ),
    );
    await withTrials([spoiling], async (trial) => {
      const agent = trial.open();
      const seen = record(agent);
      await agent.submit({ message: 'say hello' });
      expect(outline(await trial.settle(agent))).toEqual(HELLO);
      expect(seen.warnings).toEqual([expect.stringContaining('Skipped a malformed messages')]);
    });
  });

  test('starts one run, even when the answer to its command is lost', async () => {
    let commands = 0;
    const losing = through(async (url, init) => {
      const response = await fetch(url, init);
      return url.endsWith('/commands') && ++commands ? new Response('', { status: 504 }) : response;
    });
    await withTrials([losing], async (trial) => {
      expect(outline(await trial.run('say hello'))).toEqual(HELLO);
      expect(commands).toBe(1);
    });
  });

  test('starts no second run on a busy thread', async () => {
    await withTrials([config], async (trial) => {
      const first = await trial.run('say hello');
      const second = await trial.reload(first);
      void first.submit({ message: 'dispatch a laggard' });
      await trial.until(first, 'a card', () => first.subagents().size > 0);
      await second.submit({ message: 'use a tool' });
      expect((await trial.settle(second)).error()?.status).toBeGreaterThanOrEqual(409);
      first.stop();
    });
  });

  for (const stops of [false, true]) {
    test(`takes a message ${stops ? 'after stopping' : 'during'} an approval as a message`, async () => {
      await withTrials([config], async (trial) => {
        const agent = await trial.run('ask first');
        if (stops) agent.stop();
        await agent.submit({ message: 'say hello' });
        expect(outline(await trial.settle(agent)).slice(-2)).toEqual(HELLO);
        expect(agent.status()).toBe('idle');
      });
    });
  }

  test('retries a failed run, and branches from an edited message', async () => {
    await withTrials([config], async (trial) => {
      const agent = await trial.run('say hello');
      await agent.submit({ message: 'break down' });
      await trial.settle(agent);
      await agent.retry();
      expect((await trial.settle(agent)).error()?.code).toBe('run');
      await agent.edit(agent.messages()[2]!, 'say hello');
      expect(outline(await trial.settle(agent))).toEqual([...HELLO, ...HELLO]);
      expect(outline(await trial.reload(agent))).toEqual([...HELLO, ...HELLO]);
    });
  });

  test('warns when the server loses a call', async () => {
    await withTrials([{ ...config, assistantId: 'cases' }], async (trial) => {
      const agent = trial.open();
      const seen = record(agent);
      await agent.submit({ message: 'index-zero' });
      await trial.settle(agent);
      expect(seen.warnings).toEqual([expect.stringMatching(/call of echo/)]);
    });
  });

  test('says so when the server has no such endpoint', async () => {
    const lacking = through((url, init) => fetch(url.replace(/commands$/, 'no-commands'), init));
    await withTrials([lacking], async (trial) => {
      const agent = await trial.run('say hello');
      expect(agent.error()?.message).toContain('This server has no thread stream.');
      expect(outline(agent)).toEqual(['user: say hello']);
    });
  });
});
