/** @jest-environment node */
import fc from 'fast-check';
import { outline } from 'ngx-sortie/testing';
import suggestions from '../../../../demo/agents/tanstack/suggestions.json';
import { canned, eventStream, FINISHED, logOf, says, STARTED, text } from '../fixtures/canned';
import { openPage, until } from '../fixtures/page';
import { useServers } from '../fixtures/servers';

/** A body in pieces of the given size, which then closes, breaks or hangs. */
function body(frames: string[], size: number, end: 'close' | 'break' | 'hang') {
  const bytes = new TextEncoder().encode(frames.join(''));
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at < bytes.length) controller.enqueue(bytes.slice(at, (at += size)));
      else if (end === 'close') controller.close();
      else if (end === 'break') controller.error(new TypeError('terminated'));
    },
  });
}

describe.each(['nested', 'steps', 'approval', 'session', 'job'] as const)(
  'a recorded %s run',
  (key) => {
    const { message } = suggestions[key];
    let frames: string[];
    let expected: string[];
    const after = (url: unknown) => {
      const offset = new URL(String(url), 'http://page').searchParams.get('offset');
      return frames.slice(frames.findIndex((frame) => frame.includes(`id: ${offset}\n`)) + 1);
    };

    beforeEach(async () => {
      if (frames) return;
      const page = openPage({
        url: `${urls.desk}/chat`,
        fetch: async (url, init) => {
          const recording = await (await fetch(url, init)).text();
          frames = recording.split(/(?<=\n\n)/);
          return eventStream(recording);
        },
      });
      await page.send(message);
      expected = outline(page.agent);
    });

    it('shows the same however its bytes are split, and wherever its stream is cut', async () => {
      const cuts = fc.tuple(
        fc.nat(),
        fc.integer({ min: 7, max: 900 }),
        fc.constantFrom('close' as const, 'break' as const),
      );
      const property = fc.asyncProperty(cuts, async ([cut, size, end]) => {
        const count = 1 + (cut % (frames.length - 1));
        const head = [...frames.slice(0, count), frames[count]!.slice(0, 60)];
        const page = openPage({
          fetch: async (url, init) =>
            eventStream(
              init?.method === 'POST' ? body(head, size, end) : body(after(url), size, 'close'),
            ),
        });
        await page.send(message);
        expect([outline(page.agent), page.agent.error(), page.warnings()]).toEqual([
          expected,
          null,
          [],
        ]);
      });
      await fc.assert(property, { seed: 4, numRuns: 12 });
    });

    it('shows the same wherever the page is reloaded', async () => {
      const property = fc.asyncProperty(fc.nat(), async (cut) => {
        const head = frames.slice(0, 1 + (cut % (frames.length - 1)));
        const page = openPage({
          fetch: async (url, init) =>
            eventStream(init?.method === 'POST' ? body(head, 1e6, 'hang') : after(url).join('')),
        });
        void page.agent.submit({ message });
        await until(() => page.agent.threadId());
        const again = await page.reload();
        expect([outline(again.agent), again.agent.error(), again.warnings()]).toEqual([
          expected,
          null,
          [],
        ]);
      });
      await fc.assert(property, { seed: 4, numRuns: 12 });
    });
  },
);

const urls = useServers();

describe('a run that cannot be rejoined', () => {
  const cutShort = [STARTED, ...text('m', 'Half a sen').slice(0, 2)];

  it('keeps its text, and is run again by Retry', async () => {
    const { agent, send, requests } = canned([cutShort, says('Whole.')]);
    await send('Hi');
    expect(agent.error()?.code).toBe('unknown-outcome');
    expect(agent.messages()[1]!.status()).toBe('stopped');
    await agent.retry();
    expect(outline(agent)).toEqual(['user: Hi', 'assistant: Whole.']);
    expect(requests[1]!.body.messages).toEqual(requests[0]!.body.messages);
  });

  it('says so after a reload, and stays marked as stopped once the thread goes on', async () => {
    const page = canned([cutShort, says('Next.')]);
    await page.send('Hi');
    const again = await page.reload();
    expect(again.agent.error()?.code).toBe('unknown-outcome');
    await again.send('Go on');
    const { agent } = await again.reload();
    expect(agent.messages().map((message) => [message.text(), message.status()])).toEqual([
      ['Hi', 'complete'],
      ['Half a sen', 'stopped'],
      ['Go on', 'complete'],
      ['Next.', 'complete'],
    ]);
  });

  it('is not over at a RUN_FINISHED that more work follows', async () => {
    const { agent, send } = canned([[STARTED, FINISHED, ...cutShort]]);
    await send('Hi');
    expect(agent.error()?.code).toBe('unknown-outcome');
  });
});

describe('a run that is lost for a while', () => {
  it.each(['break', 'hang'] as const)(
    'is rejoined by itself, with its statuses untouched (%s)',
    async (end) => {
      const frames = logOf(says('Whole.')).split(/(?<=\n\n)/);
      let isDown = true;
      const { agent, settled } = openPage({
        reconnect: { delay: 1, idleTimeout: 50, attempts: 1000 },
        fetch: async (_url, init) => {
          if (init?.method === 'POST') {
            const head = body(frames.slice(0, 3), 1e6, end);
            return eventStream(
              head.pipeThrough(new TransformStream({}, {}, { highWaterMark: 9 }), {
                signal: init.signal!,
              }),
            );
          }
          if (isDown) throw new TypeError('offline');
          return eventStream(frames.slice(3).join(''));
        },
      });
      void agent.submit({ message: 'Hi' });
      await until(() => agent.connection() === 'reconnecting');
      expect([agent.status(), agent.messages()[1]!.status()]).toEqual(['running', 'streaming']);
      isDown = false;
      await settled();
      expect([outline(agent).at(-1), agent.connection(), agent.error()]).toEqual([
        'assistant: Whole.',
        'online',
        null,
      ]);
    },
  );

  it('is rejoined by Retry, with fresh headers', async () => {
    const frames = says('Whole.').map(
      (event, id) => `id: ${id}\ndata: ${JSON.stringify(event)}\n\n`,
    );
    let token = 'old';
    const { agent, send } = openPage({
      headers: async () => ({ authorization: token }),
      fetch: async (_url, init) => {
        if (init?.method === 'POST') return eventStream(frames.slice(0, 3).join(''));
        const isFresh = new Headers(init?.headers).get('authorization') === 'new';
        return isFresh ? eventStream(frames.slice(3).join('')) : new Response('', { status: 401 });
      },
    });
    await send('Hi');
    expect(agent.error()?.status).toBe(401);
    token = 'new';
    await agent.retry();
    expect([outline(agent), agent.status()]).toEqual([['user: Hi', 'assistant: Whole.'], 'idle']);
  });
});
