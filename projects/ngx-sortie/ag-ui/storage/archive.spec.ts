/** @jest-environment node */
import type { ThreadStore } from 'ngx-sortie/ag-ui';
import { outline } from 'ngx-sortie/testing';
import { canned, FINISHED, says, STARTED, text, type Reply } from '../fixtures/canned';
import { MemoryStorage } from '../fixtures/memory-storage';

const contents = (request: { body: { messages: { content: string }[] } }) =>
  request.body.messages.map(({ content }) => content);

describe('branches', () => {
  it('edits a message, and goes back and forth between its versions', async () => {
    const page = canned(['A', 'B', 'C', 'D', 'E'].map(says));
    const { agent, send, requests } = page;
    for (const message of ['one', 'two', 'three']) await send(message);
    const original = outline(agent);
    await agent.edit(agent.messages()[2]!, 'other');
    expect(contents(requests[3]!)).toEqual(['one', 'A', 'other']);
    expect(agent.messages()[2]!.branch()).toEqual({ index: 1, count: 2 });

    await agent.switchBranch(agent.messages()[2]!, 0);
    expect(outline(agent)).toEqual(original);
    const again = await page.reload();
    expect(outline(again.agent)).toEqual(original);
    await again.agent.switchBranch(again.agent.messages()[2]!, 1);
    await again.send('more');
    expect(contents(requests[4]!)).toEqual(['one', 'A', 'other', 'D', 'more']);
  });

  it('regenerates the first answer, without the state of the old one', async () => {
    const withState = [{ type: 'STATE_SNAPSHOT', snapshot: { old: true } }, ...says('A')];
    const { agent, send, requests } = canned([withState, says('B')]);
    await send('one');
    await agent.regenerate(agent.messages()[1]!);
    expect(outline(agent)).toEqual(['user: one', 'assistant: B']);
    expect([requests[1]!.body.state, agent.state()]).toEqual([{}, {}]);
  });

  it('gives each branch a thread of its own on the server', async () => {
    const { agent, send, requests } = canned(['A', 'B', 'C', 'D'].map(says));
    await send('secret');
    await agent.edit(agent.messages()[0]!, 'other');
    await send('more');
    await agent.switchBranch(agent.messages()[0]!, 0);
    await send('back');
    const [first, edited, more, back] = requests.map(({ body }) => body.threadId);
    expect([first, more, back]).toEqual([agent.threadId(), edited, first]);
    expect(edited).not.toBe(first);
  });

  it('can be left out', () => {
    expect(canned([], { canBranch: false }).agent.canBranch).toBe(false);
  });
});

describe('the list of threads', () => {
  it('is searched, paged, renamed and deleted from, apart from other keys', async () => {
    const storage = new MemoryStorage();
    const { agent, send } = canned(['A', 'B', 'C'].map(says), { storage });
    for (const message of ['Aspen  weather', 'Denver weather', 'Fuel']) {
      agent.switchThread(null);
      await send(message);
    }
    const threads = agent.threads!;
    const first = await threads.list({ query: 'WEATHER', limit: 1 });
    const second = await threads.list({ query: 'WEATHER', limit: 1, cursor: first.next });
    const titles = [...first.threads, ...second.threads].map(({ title }) => title).sort();
    expect([titles, second.next]).toEqual([['Aspen weather', 'Denver weather'], undefined]);

    const other = canned([], { storage, owner: 'someone else' });
    expect((await other.agent.threads!.list()).threads).toEqual([]);

    await threads.rename(agent.threadId()!, 'Gallons');
    await threads.delete(first.threads[0]!.id);
    await threads.delete(second.threads[0]!.id);
    expect((await threads.list()).threads).toMatchObject([{ title: 'Gallons' }]);
    expect([...storage.items.keys()].filter((key) => !key.includes(agent.threadId()!))).toEqual([]);
  });
});

describe('storage', () => {
  it('that is full is reported, loses nothing in the page, and is tried again', async () => {
    const storage = new MemoryStorage();
    const page = canned([says('A'), says('B')], { storage });
    storage.quota = 0;
    await page.send('one');
    expect(page.agent.error()?.message).toMatch(/could not be saved.*quota has been exceeded/);
    storage.quota = Infinity;
    await page.agent.retry();
    expect([page.agent.status(), page.requests.length]).toEqual(['idle', 1]);
    expect(outline((await page.reload()).agent)).toEqual(['user: one', 'assistant: A']);
  });

  it('that refused one thread does not fail the next', async () => {
    const storage = Object.assign(new MemoryStorage(), { quota: 5000 });
    const { agent, send } = canned([says('long '.repeat(2000)), says('short')], { storage });
    await send('one');
    expect(agent.error()?.code).toBe('storage');
    agent.switchThread(null);
    await send('two');
    expect(agent.error()).toBeNull();
  });

  it.each([
    [undefined, 'storage'],
    [null, undefined],
  ])('that is %s keeps threads in memory, and the error is %s', async (storage, code) => {
    const { agent, send, settled } = canned([says('A')], { storage });
    await send('one');
    expect(agent.error()?.code).toBe(code);
    const id = agent.threadId();
    agent.switchThread(null);
    agent.switchThread(id);
    await settled();
    expect(outline(agent)).toEqual(['user: one', 'assistant: A']);
  });

  it('that holds a later format is refused, and left alone', async () => {
    const storage = new MemoryStorage();
    const page = canned([says('A'), says('B')], { storage });
    await page.send('one');
    const record = '{"version":3,"value":{}}';
    for (const key of storage.items.keys()) storage.setItem(key, record);
    const again = await page.reload();
    expect(again.agent.error()?.message).toContain(
      'saved in format 3, and this page reads format 2',
    );
    await again.send('two');
    expect(new Set(storage.items.values())).toEqual(new Set([record]));
    expect((await again.agent.threads!.list()).threads).toHaveLength(1);
  });

  it.each([
    ["a turn's record is missing", /"text":"two"/, null, ['one', 'A', 'three', 'C']],
    ["a turn's record is damaged", /"text":"two"/, '{"vers', ['one', 'A', 'three', 'C']],
    ["a run's record is missing", /"delta":"B"/, null, ['one', 'A', 'two', 'three', 'C']],
    ['the header is missing', /"headId"/, null, ['one', 'A', 'two', 'B', 'three', 'C']],
  ])('shows the rest when %s', async (_, pattern, damage, expected) => {
    const storage = new MemoryStorage();
    const page = canned(['A', 'B', 'C'].map(says), { storage });
    for (const message of ['one', 'two', 'three']) await page.send(message);
    const [key] = [...storage.items].find(([, value]) => pattern.test(value))!;
    if (damage) storage.setItem(key, damage);
    else storage.removeItem(key);
    const { agent } = await page.reload();
    expect(agent.messages().map((message) => message.text())).toEqual(expected);
  });

  it('grows with the text, although every run repeats the history and the state', async () => {
    const storage = new MemoryStorage();
    const replies: Reply[] = [];
    const page = canned(replies, { storage });
    const messages: object[] = [];
    const files: Record<string, string> = {};
    for (let turn = 0; turn < 40; turn++) {
      const words = `${turn} `.padEnd(1000, 'x');
      messages.push(
        { id: `u${turn}`, role: 'user', content: 'Go' },
        { id: `m${turn}`, role: 'assistant', content: words },
      );
      files[turn] = words;
      const snapshots = [
        { type: 'STATE_SNAPSHOT', snapshot: { messages, files } },
        { type: 'MESSAGES_SNAPSHOT', messages },
      ];
      replies.push([STARTED, ...text(`m${turn}`, words), ...snapshots, FINISHED]);
      await page.send('Go');
    }
    expect([...storage.items.values()].join('').length).toBeLessThan(2 * 80_000);
    expect((await page.reload()).agent.state()).toEqual({ files });
  });

  it("can be the app's own", async () => {
    const records = new Map<string, string | null>();
    const storage: ThreadStore = {
      read: async (prefix) =>
        Object.fromEntries(
          [...records].flatMap(([key, value]) =>
            value && key.startsWith(prefix) ? [[key, value]] : [],
          ),
        ),
      write: async (changes) =>
        Object.entries(changes).forEach(([key, value]) => records.set(key, value)),
    };
    const page = canned([says('A')], { storage });
    await page.send('one');
    const { agent } = await page.reload({ owner: 'on another device' });
    expect(outline(agent)).toEqual(['user: one', 'assistant: A']);
  });

  it("takes a run's state once, however many snapshots bring it", async () => {
    const storage = new MemoryStorage();
    const notes = 'word '.repeat(1000);
    const states = Array.from({ length: 50 }, (_, step) => [
      { type: 'STATE_SNAPSHOT', snapshot: { notes, step } },
      { type: 'STATE_DELTA', delta: [{ op: 'add', path: '/done', value: step }] },
    ]);
    const page = canned([[STARTED, ...states.flat(), FINISHED]], { storage });
    await page.send('Hi');
    expect([...storage.items.values()].join('').length).toBeLessThan(7000);
    expect((await page.reload()).agent.state()).toEqual({ notes, step: 49, done: 49 });
  });

  it.each([
    [{ type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'word ', metadata: {} }, text('m', '')],
    [{ type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'word ' }, []],
  ])('takes little more than the text, however many tokens bring it (%#)', async (token, frame) => {
    const storage = new MemoryStorage();
    const events = [
      STARTED,
      ...frame.slice(0, 1),
      ...Array(2000).fill(token),
      ...frame.slice(2),
      FINISHED,
    ];
    const page = canned([events], { storage });
    await page.send('Hi');
    expect([...storage.items.values()].join('').length).toBeLessThan(11_500);
    expect((await page.reload()).agent.messages()[1]!.text()).toHaveLength(10_000);
  });
});
