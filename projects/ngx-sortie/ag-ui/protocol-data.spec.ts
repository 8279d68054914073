/** @jest-environment node */
// The rules of AG-UI 1.0 on what a client keeps, and what it sends back.
import { outline } from 'ngx-sortie/testing';
import {
  activity,
  call,
  canned,
  FINISHED,
  patch,
  play,
  result,
  says,
  STARTED,
  text,
} from './fixtures/canned';
import { cards, until } from './fixtures/page';

const [open, content, close] = text('m', 'Hi.') as [object, object, object];
const state = (snapshot: unknown, more = {}) => ({ type: 'STATE_SNAPSHOT', snapshot, ...more });

describe('the state', () => {
  it("is the run's, whoever changes it, and a patch applies whole or not at all", async () => {
    const { agent } = await play(
      state({ old: 1 }),
      state({ list: [1] }, { subagentRunId: 's' }),
      patch({ op: 'add', path: '/list/-', value: 2, note: 'extra' }),
      patch({ op: 'add', path: '/half', value: 1 }, { op: 'test', path: '/list/0', value: 9 }),
    );
    expect([agent.state(), cards(agent)[0]!.state()]).toEqual([{ list: [1, 2] }, { list: [1] }]);
  });

  it.each([null, 0, ['a']])('can be %j, which goes back as it came', async (value) => {
    const { agent, nextRequest } = await play(state({ old: 1 }), state(value));
    expect([agent.state(), (await nextRequest()).state]).toEqual([{}, value]);
  });
});

describe('an activity', () => {
  it('is a component in its place, which is updated and never sent back', async () => {
    const { lines, nextRequest } = await play(
      activity({}),
      ...text('m', 'Looking.'),
      {
        ...activity({ activityType: 'results' }),
        type: 'ACTIVITY_DELTA',
        patch: [{ op: 'replace', path: '/found', value: 3 }],
      },
      activity({ replace: false }),
    );
    expect(lines).toEqual(['ui results: {"found":3}', 'assistant: Looking.']);
    expect((await nextRequest()).messages).toMatchObject([
      { role: 'user' },
      { id: 'm' },
      { role: 'user' },
    ]);
  });

  it('outlasts a snapshot of the messages, unless that lists others', async () => {
    const snapshot = (...messages: object[]) => ({ type: 'MESSAGES_SNAPSHOT', messages });
    const other = { id: 'b', role: 'activity', activityType: 'map', content: {} };
    expect((await play(activity({}), snapshot())).lines).toEqual(['ui search: {"found":0}']);
    expect((await play(activity({}), snapshot(other))).lines).toEqual(['ui map: {}']);
  });
});

describe("a run's input", () => {
  it("has the version, and the app's context, which a turn keeps to its end", async () => {
    let page = 'Charts';
    const { agent, requests } = canned(
      [[STARTED, ...call('c', 'clock', {}), FINISHED], says('Noon.')],
      {
        context: () => ({ page, units: 'feet' }),
        browserTools: [{ name: 'clock', execute: () => (page = 'Other') }],
      },
    );
    await agent.submit({ message: 'Hi', context: { units: { height: 'm' } } });
    await until(() => agent.status() === 'idle');
    const context = [
      { description: 'page', value: 'Charts' },
      { description: 'units', value: '{"height":"m"}' },
    ];
    expect(requests.map(({ body }) => [body.protocolVersion, body.context])).toEqual([
      ['1.0', context],
      ['1.0', context],
    ]);
  });

  it("has the server's ids, and its metadata and encrypted values where it put them", async () => {
    const [start, args, end] = call('c', 'find', {}, { parentMessageId: 'm' });
    const { nextRequest } = await play(
      { ...open, metadata: { a: 1, b: { x: 1 } } },
      content,
      { ...close, metadata: { b: { y: 2 } } },
      { ...start, metadata: { c: 1 } },
      args!,
      { ...end, metadata: { d: null } },
      { ...result('c', 'x'), metadata: { e: 1 } },
      {
        type: 'REASONING_ENCRYPTED_VALUE',
        subtype: 'message',
        entityId: 'result-c',
        encryptedValue: 'sealed',
      },
    );
    const [, reply, tool] = (await nextRequest()).messages;
    expect([reply.metadata, reply.toolCalls[0].metadata]).toEqual([
      { a: 1, b: { y: 2 } },
      { c: 1, d: null },
    ]);
    expect(tool).toMatchObject({ id: 'result-c', metadata: { e: 1 }, encryptedValue: 'sealed' });
  });

  it('leaves out a message that a snapshot retracted', async () => {
    const second: object[] = [];
    const page = canned([[STARTED, ...call('c', 'clock', {}), FINISHED], second, says('Next.')], {
      browserTools: [{ name: 'clock' }],
    });
    await page.send('Hi');
    const messages = [
      ...page.requests[0]!.body.messages,
      { id: 'stored', role: 'assistant', content: 'Final.' },
    ];
    second.push(
      STARTED,
      ...text('m', 'Draft.'),
      ...text('n', 'Final.'),
      { type: 'MESSAGES_SNAPSHOT', messages },
      FINISHED,
    );
    await page.agent.resume({ c: { type: 'value', value: 12 } });
    const again = await page.reload();
    expect([outline(page.agent), outline(again.agent)]).toEqual(
      Array(2).fill(['user: Hi', 'assistant: Final.']),
    );
    await again.send('More');
    expect(page.requests[2]!.body.messages).toMatchObject([
      { content: 'Hi' },
      { id: 'stored' },
      { content: 'More' },
    ]);
  });
});
