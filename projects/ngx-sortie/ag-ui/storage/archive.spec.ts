/** @jest-environment node */
import { outline } from 'ngx-sortie/testing';
import { canned, FINISHED, says, STARTED } from '../fixtures/canned';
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

  it('keeps what two tabs add to one thread', async () => {
    const storage = new MemoryStorage();
    const first = canned([says('A'), says('B')], { storage });
    await first.send('one');
    const second = canned([says('C')], { storage, threadId: first.agent.threadId() });
    await second.settled();
    await first.send('two');
    await second.send('other');
    const { agent } = await first.reload();
    expect(agent.messages()[2]!.branch()?.count).toBe(2);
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

    const other = canned([], { storage, storageKey: 'someone else' });
    expect((await other.agent.threads!.list()).threads).toEqual([]);

    await threads.rename(agent.threadId()!, 'Gallons');
    await threads.delete(first.threads[0]!.id);
    await threads.delete(second.threads[0]!.id);
    expect((await threads.list()).threads).toMatchObject([{ title: 'Gallons' }]);
    expect(storage.length).toBe(2);
  });
});

describe('storage', () => {
  it('that is full is reported, loses nothing in the page, and is tried again', async () => {
    const storage = new MemoryStorage();
    const page = canned([says('A'), says('B')], { storage });
    storage.quota = 0;
    await page.send('one');
    expect(page.agent.error()?.message).toMatch(/could not save.*quota has been exceeded/);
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

  it.each([
    ['{"version":2,"value":{}}', 'was saved in format 2, and this page reads format 1'],
    ['{"vers', 'is damaged'],
  ])('that holds %s is refused, and left alone', async (record, cause) => {
    const storage = new MemoryStorage();
    const page = canned([says('A'), says('B')], { storage });
    await page.send('one');
    for (const key of storage.items.keys()) storage.setItem(key, record);
    const again = await page.reload();
    expect(again.agent.error()?.message).toContain(cause);
    await again.send('two');
    expect([...storage.items.values()]).toEqual([record, record]);
    expect((await again.agent.threads!.list()).threads).toHaveLength(1);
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

  it('takes little more than the text, however many tokens bring it', async () => {
    const storage = new MemoryStorage();
    const token = { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'word ', metadata: {} };
    await canned([[STARTED, ...Array(2000).fill(token), FINISHED]], { storage }).send('Hi');
    expect([...storage.items.values()].join('').length).toBeLessThan(11_000);
  });
});
