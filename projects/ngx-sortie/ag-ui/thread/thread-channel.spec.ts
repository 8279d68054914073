/** @jest-environment node */
import type { Approval } from 'ngx-sortie';
import { outline } from 'ngx-sortie/testing';
import {
  canned,
  FINISHED,
  GATED,
  openStream,
  result,
  says,
  STARTED,
  text,
  type Reply,
} from '../fixtures/canned';
import { until, type Page } from '../fixtures/page';

const [open, content, close] = text('m', 'One ') as [object, object, object];
const shows = (page: Page, line: string) => until(() => outline(page.agent).includes(line));

/** A page whose run has begun to write, and stays open. */
async function writing(...later: Reply[]) {
  const stream = openStream();
  const page = canned([stream.response, ...later]);
  void page.agent.submit({ message: 'Hi' });
  stream.write(STARTED, open, content);
  await shows(page, 'assistant: One ');
  const finish = () => {
    stream.write({ ...content, delta: 'end.' }, close, FINISHED);
    stream.end();
  };
  return { ...page, stream, finish };
}

describe('a run', () => {
  it('is read to its end while another chat is open', async () => {
    const { agent, finish, send, settled, requests } = await writing(says('Other.'));
    const id = agent.threadId();
    agent.switchThread(null);
    await send('Meanwhile');
    finish();
    agent.switchThread(id);
    await settled();
    expect([outline(agent), agent.error(), requests.length]).toEqual([
      ['user: Hi', 'assistant: One end.'],
      null,
      2,
    ]);
  });

  it('is followed live by another tab', async () => {
    const first = await writing();
    const second = first.openTab();
    await until(() => second.agent.status() === 'running');
    first.stream.write({ ...content, delta: 'two ' });
    await shows(second, 'assistant: One two ');
    first.finish();
    await second.settled();
    expect([outline(second.agent).at(-1), second.agent.error()]).toEqual([
      'assistant: One two end.',
      null,
    ]);
  });

  it('is stopped in both tabs by the one that follows', async () => {
    const first = await writing();
    const second = first.openTab();
    await until(() => second.agent.status() === 'running');
    second.agent.stop();
    await first.settled();
    for (const { agent } of [first, await second.reload()]) {
      expect([agent.status(), agent.messages()[1]!.status()]).toEqual(['idle', 'stopped']);
    }
  });

  it('that falls silent ends with an unknown outcome', async () => {
    const stream = openStream();
    stream.write(STARTED);
    const fetch = async (_url: unknown, init?: RequestInit) =>
      new Response(
        stream.response.body!.pipeThrough(new TransformStream(), { signal: init!.signal! }),
        stream.response,
      );
    const { agent, send } = canned([], { silenceLimit: 1, fetch });
    await send('Hi');
    expect(agent.error()?.code).toBe('unknown-outcome');
  });

  it('does not bring back a thread that another tab has deleted', async () => {
    const first = await writing();
    const { threads } = first.openTab({ threadId: null }).agent;
    await threads!.delete(first.agent.threadId()!);
    await first.settled();
    await first.send('Still there?');
    expect([first.agent.error()?.code, (await threads!.list()).threads]).toEqual(['deleted', []]);
  });
});

describe('two tabs', () => {
  it('that send at once keep both turns, in one branch', async () => {
    const first = canned(['A', 'B', 'C'].map(says));
    await first.send('one');
    const second = first.openTab();
    await second.settled();
    await Promise.all([first.send('two'), second.send('three')]);
    await shows(second, 'assistant: C');
    const texts = (await first.reload()).agent.messages().map((message) => message.text());
    expect(texts).toEqual(['one', 'A', 'two', 'B', 'three', 'C']);
  });

  it('that approve at once send one answer', async () => {
    const first = canned([GATED, [STARTED, result('c', 'Filed'), FINISHED]]);
    await first.send('Go');
    const second = first.openTab();
    await second.settled();
    for (const { agent } of [first, second]) (agent.interrupts()[0] as Approval).approve();
    await Promise.all([first, second].map((page) => shows(page, 'publish({}) complete: Filed')));
    await second.settled();
    expect(first.requests).toHaveLength(2);
  });
});

describe('an approval', () => {
  async function approved(...replies: Reply[]) {
    const page = canned([GATED, ...replies, says('Done.')]);
    await page.send('Go');
    (page.agent.interrupts()[0] as Approval).approve();
    await until(() => page.requests.length === 2);
    return page;
  }

  it.each<[string, () => Reply]>([
    ['gets no reply', () => new Error('reset')],
    ['gets a 504', () => new Response('', { status: 504 })],
    ['is cut off', () => [STARTED]],
    ['fails before its result', () => [STARTED, { type: 'RUN_ERROR', message: 'Down' }]],
  ])('whose run %s is sent again only after a new decision', async (_, reply) => {
    const first = await approved(reply());
    await until(() => first.agent.status() === 'error');
    await first.agent.retry();
    const { agent, settled } = await first.reload();
    expect([first.requests.length, agent.error()?.code]).toEqual([2, 'unknown-outcome']);
    (agent.interrupts()[0] as Approval).approve();
    await settled();
    expect([first.requests[2]!.body.resume.length, outline(agent).at(-1)]).toEqual([
      1,
      'assistant: Done.',
    ]);
  });

  it('whose call has run is not repeated by Retry', async () => {
    const { agent, settled, requests } = await approved([
      STARTED,
      result('c', 'Filed'),
      { type: 'RUN_ERROR', message: 'Down' },
    ]);
    await settled();
    await agent.retry();
    expect([requests[2]!.body.resume, requests[2]!.body.messages.at(-1).content]).toEqual([
      undefined,
      'Filed',
    ]);
    expect(outline(agent)).toEqual(['user: Go', 'publish({}) complete: Filed', 'assistant: Done.']);
  });

  it('that is stopped on its way may have run, for the user and for the model', async () => {
    const page = await approved(openStream().response);
    page.agent.stop();
    await page.send('Well?');
    expect(page.requests[2]!.body.messages[2].content).toContain('may or may not have run');
    for (const { agent } of [page, await page.reload()]) {
      expect(outline(agent)[1]).toBe('publish({}) unknown');
    }
  });
});
