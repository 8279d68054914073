/** @jest-environment node */
import type { Approval } from 'ngx-sortie';
import { outline } from 'ngx-sortie/testing';
import { canned, eventStream, GATED, logOf, says } from '../fixtures/canned';
import { MemoryStorage } from '../fixtures/memory-storage';
import { openPage, until } from '../fixtures/page';

const hang = () => new Promise<Response>(() => undefined);
const status = (code: number) => () => new Response('', { status: code });
const streams = (events: object[]) => () => eventStream(logOf(events));

/** A page whose requests, of any method, get these answers in turn. */
function served(...answers: (() => Response | Promise<Response>)[]) {
  const methods: unknown[] = [];
  const page = openPage({
    fetch: async (_url, init) => {
      methods.push(init?.method);
      return answers.shift()!();
    },
  });
  return { ...page, methods };
}

describe('a request that the server has not yet answered', () => {
  it('is found in the list of threads when it was the first, and its run is read', async () => {
    let answer!: (response: Response) => void;
    const { agent, methods } = served(() => new Promise((resolve) => (answer = resolve)));
    void agent.submit({ message: 'Hi' });
    await until(() => methods.length);
    agent.switchThread(null);
    const { threads } = await agent.threads!.list();
    expect(threads).toMatchObject([{ title: 'Hi' }]);
    agent.switchThread(threads[0]!.id);
    await until(() => agent.status() === 'running');
    answer(streams(says('Hello.'))());
    await until(() => agent.status() === 'idle');
    expect([outline(agent), methods]).toEqual([['user: Hi', 'assistant: Hello.'], ['POST']]);
  });

  it('survives a reload, and Retry looks for its run before it starts another', async () => {
    const page = served(streams(says('A')), hang, status(403), streams(says('B')));
    await page.send('one');
    void page.agent.submit({ message: 'two' });
    await until(() => page.methods.length === 2);
    const { agent } = await page.reload();
    expect(agent.error()?.status).toBe(403);
    await agent.retry();
    expect(outline(agent)).toEqual(['user: one', 'assistant: A', 'user: two', 'assistant: B']);
    expect(page.methods).toEqual(['POST', 'POST', 'GET', 'GET']);
  });

  it('does not have its approval asked for again after a reload', async () => {
    const page = served(streams(GATED), hang, streams(says('Done.')));
    await page.send('Go');
    (page.agent.interrupts()[0] as Approval).approve();
    await until(() => page.methods.length === 2);
    const { agent } = await page.reload();
    expect([agent.interrupts(), outline(agent).at(-1)]).toEqual([[], 'assistant: Done.']);
  });

  it('goes along with the next message once it is stopped', async () => {
    const page = served(hang, streams(says('A')));
    void page.agent.submit({ message: 'one' });
    await until(() => page.methods.length);
    page.agent.stop();
    await page.send('two');
    const expected = ['user: one', 'user: two', 'assistant: A'];
    expect(outline(page.agent)).toEqual(expected);
    expect(outline((await page.reload()).agent)).toEqual(expected);
  });
});

describe('a request that failed', () => {
  it('starts no second run when its thread is left and opened again', async () => {
    const { agent, send, settled, methods } = served(
      streams(says('A')),
      status(504),
      streams(says('B')),
    );
    await send('one');
    void agent.submit({ message: 'two' });
    await until(() => agent.connection() === 'reconnecting');
    const id = agent.threadId();
    agent.switchThread(null);
    agent.switchThread(id);
    await settled();
    expect([methods, outline(agent).at(-1)]).toEqual([['POST', 'POST', 'GET'], 'assistant: B']);
  });

  it('is not looked for when the server plainly refused it', async () => {
    const { agent, send, methods } = served(status(429), streams(says('A')));
    await send('one');
    await agent.retry();
    expect(methods).toEqual(['POST', 'POST']);
  });

  it('leaves no thread behind', async () => {
    const storage = new MemoryStorage();
    await canned([status(413)()], { storage }).send('one');
    expect(storage.length).toBe(0);
  });

  it('leaves an approval answerable', async () => {
    const { agent, send, settled, requests } = canned([GATED, status(429)(), says('Done.')]);
    await send('Go');
    await send('Wait');
    (agent.interrupts()[0] as Approval).approve();
    await settled();
    expect(requests[2]!.body.resume).toMatchObject([{ interruptId: 'a' }]);
  });

  it('stays in the conversation when the answer to the next message is regenerated', async () => {
    const page = canned([new Error('offline'), says('A'), says('B')]);
    await page.send('one');
    await page.send('two');
    await page.agent.regenerate(page.agent.messages()[2]!);
    const expected = ['user: one', 'user: two', 'assistant: B'];
    expect(page.requests[2]!.body.messages).toMatchObject([{ content: 'one' }, { content: 'two' }]);
    expect(outline(page.agent)).toEqual(expected);
    expect(outline((await page.reload()).agent)).toEqual(expected);
  });
});
