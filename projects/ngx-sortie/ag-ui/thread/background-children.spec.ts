/** @jest-environment node */
import { outline } from 'ngx-sortie/testing';
import {
  call,
  eventStream,
  FINISHED,
  logOf,
  openStream,
  result,
  STARTED,
  text,
} from '../fixtures/canned';
import { cards, openPage, until } from '../fixtures/page';

const spending = (totalTokens: number) => ({ ...FINISHED, usage: [{ totalTokens }] });
const mention = result('c', '{"subagentRunId":"job"}');

/** Starts a background child on a server with this log, whose next run checks on the child. */
async function start(log: object[] | undefined) {
  const runs = [
    [STARTED, ...call('c', 'watch', { background: true }), mention, spending(10)],
    [STARTED, ...call('c', 'check', {}), mention, FINISHED],
  ];
  const replay = jest.fn(() => (log ? eventStream(logOf(log)) : new Response('', { status: 404 })));
  const page = openPage({
    followBackground: true,
    fetch: async (_url, init) =>
      init?.method === 'POST' ? eventStream(logOf(runs.shift()!)) : replay(),
  });
  await page.send('Watch');
  await until(() => cards(page.agent)[0]!.status() !== 'running');
  return { ...page, replay, card: cards(page.agent)[0]! };
}

describe('a background child', () => {
  const plainRun = [STARTED, ...text('m', 'Fog.'), spending(5)];

  it('that is replayed as a plain run keeps its text and usage in its card', async () => {
    const { agent, card } = await start(plainRun);
    expect(outline(agent)).toEqual(['user: Watch', '@watch complete', '  assistant: Fog.']);
    expect([card.result(), agent.usage()?.totalTokens]).toEqual(['Fog.', 15]);
  });

  it('shows a background start of its own as a tool result', async () => {
    const starts = [
      ...call('n', 'nested', { background: true }),
      result('n', '{"subagentRunId":"inner"}'),
    ];
    const { card } = await start([STARTED, ...starts, FINISHED]);
    expect(outline(card)).toEqual([expect.stringMatching(/^nested.* complete: /)]);
  });

  it('is not fetched again once a later turn has named it', async () => {
    const { send, reload, replay } = await start(plainRun);
    await send('Check');
    const { agent } = await reload();
    await until(() => cards(agent)[0]!.status() === 'complete');
    expect(replay).toHaveBeenCalledTimes(1);
  });

  it('is cancelled when its thread is deleted', async () => {
    const cancelled: unknown[] = [];
    const { agent, send } = openPage({
      followBackground: true,
      cancelUrl: '/cancel',
      fetch: async (url, init) => {
        if (init?.method === 'GET') return openStream().response;
        if (url === '/cancel') {
          return new Response(String(cancelled.push(JSON.parse(String(init?.body)).runId)));
        }
        return eventStream(
          logOf([STARTED, ...call('c', 'watch', { background: true }), mention, FINISHED]),
        );
      },
    });
    await send('Watch');
    await agent.threads!.delete(agent.threadId()!);
    await until(() => cancelled.length);
    expect(new Set(cancelled)).toEqual(new Set(['job']));
  });

  it('fails with its run', async () => {
    const { card } = await start([STARTED, { type: 'RUN_ERROR', message: 'Down' }]);
    expect([card.status(), card.error()?.message]).toEqual(['error', 'Down']);
  });

  it('has an unknown outcome when the server has lost its run', async () => {
    expect((await start(undefined)).card.status()).toBe('unknown');
  });
});
