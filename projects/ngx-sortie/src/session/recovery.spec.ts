import { signal } from '@angular/core';
import { eraseOwner, type Approval } from 'ngx-sortie';
import { statuses, texts } from '../fixtures/scripted';
import { pass, SharedServer } from '../fixtures/shared-server';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

async function running(options = {}) {
  const server = new SharedServer();
  const page = server.open(options);
  await pass();
  void page.agent.submit({ message: 'Go' });
  await pass();
  const reload = async () => {
    page.close();
    const { agent } = server.open(options);
    await pass();
    return agent;
  };
  const dispatch = () =>
    server.emit({ type: 'subagent', id: 'card', status: 'running', origin: { messageId: 'ai' } });
  return { server, agent: page.agent, reload, dispatch };
}

describe('a lost connection', () => {
  it('leaves every status as it was, and recovers by itself', async () => {
    const { server, agent, dispatch } = await running();
    dispatch();
    server.cutLine();
    await pass(20_000);
    const state = () => [agent.connection(), agent.status(), ...statuses(agent)];
    expect(state()).toEqual(['reconnecting', 'running', 'running']);
    server.isDown = false;
    await pass(5000);
    expect(state()).toEqual(['online', 'running', 'running']);
  });

  it('sends a message once when its reply is lost', async () => {
    const { server, agent } = await running();
    server.finish();
    server.losesNextReply = true;
    void agent.submit({ message: 'Pay' });
    await pass(5000);
    server.finish();
    await pass();
    expect(texts(agent)).toEqual(['Go', 'Pay']);
    expect(server.texts).toEqual(['Go', 'Pay']);
  });

  it.each([false, true])('delivers a Stop later (after a reload: %s)', async (reloads) => {
    const { server, agent, reload, dispatch } = await running();
    dispatch();
    server.cutLine();
    agent.stop();
    await pass();
    expect([agent.error()?.code, ...statuses(agent)]).toEqual(['stop-pending', 'unknown']);
    const shown = reloads ? await reload() : agent;
    server.isDown = false;
    await pass(5000);
    expect([server.runId, shown.status()]).toEqual([undefined, 'idle']);
    expect(statuses(shown)).toEqual(reloads ? [] : ['stopped']);
  });

  it('does not stop a later run in place of the one that was meant', async () => {
    const { server, agent } = await running();
    server.cutLine();
    agent.stop();
    await pass();
    Object.assign(server, { runId: 'another', isDown: false });
    await pass(5000);
    expect([server.runId, agent.status()]).toEqual(['another', 'running']);
  });

  it('is not what a deleted thread is called, and the message stays', async () => {
    const { server, agent } = await running();
    server.finish();
    server.isDeleted = true;
    void agent.submit({ message: 'Hello?' });
    await pass();
    expect([agent.error()?.code, agent.connection()]).toEqual(['deleted', 'online']);
    expect(texts(agent)).toEqual(['Go', 'Hello?']);
  });
});

describe('a reload', () => {
  it('keeps drafts, the queue and held answers', async () => {
    const { server, agent, reload } = await running();
    void agent.submit({ message: 'Next', state: { units: 'feet' } });
    agent.drafts().set('note', 'Half');
    server.finish([{ decisions: ['edit'] }, {}]);
    (agent.interrupts()[0] as Approval).edit({ altitude: 12000 });
    const again = await reload();
    expect(again.drafts().get('note')).toBe('Half');
    expect(again.queue()).toMatchObject([{ message: 'Next', state: { units: 'feet' } }]);
    expect(again.interrupts().map((each) => each.givenAnswer())).toEqual([
      { type: 'edit', args: { altitude: 12000 } },
      undefined,
    ]);
  });

  it('keeps stopped text in its place', async () => {
    const { server, agent, reload } = await running();
    server.emit({ type: 'text', messageId: 'ai', offset: 0, delta: 'Half a sen' });
    agent.stop();
    void agent.submit({ message: 'Again' });
    await pass();
    server.finish();
    const again = await reload();
    expect(texts(again)).toEqual(['Go', 'Half a sen', 'Again']);
    expect(again.messages()[1]!.status()).toBe('stopped');
  });
});

describe('an owner', () => {
  it('sees nothing of the last one, who finds their work again', async () => {
    const owner = signal('ann');
    const { agent } = await running({ owner });
    agent.drafts().set('note', 'Private');
    const seen = [];
    for (const next of ['bob', 'ann']) {
      owner.set(next);
      await pass();
      expect([agent.threadId(), texts(agent)]).toEqual([null, []]);
      agent.switchThread('thread');
      await pass();
      seen.push(agent.drafts().get('note'));
    }
    expect(seen).toEqual([undefined, 'Private']);
  });

  it('who becomes known keeps the thread of the link', async () => {
    const owner = signal<string | undefined>(undefined);
    const { agent } = await running({ owner });
    owner.set('ann');
    await pass();
    expect([agent.owner(), texts(agent)]).toEqual(['ann', ['Go']]);
  });

  it('can be erased while an agent is open', async () => {
    const { agent, reload } = await running({ owner: 'cy' });
    void agent.submit({ message: 'Queued' });
    await eraseOwner('cy');
    expect([agent.threadId(), agent.queue()]).toEqual([null, []]);
    expect((await reload()).queue()).toEqual([]);
  });
});
