import { Component, createEnvironmentInjector, EnvironmentInjector, signal } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { injectAgent, type Agent } from 'ngx-sortie';
import { ChatThreads } from 'ngx-sortie/chat';
import { ScriptedAgent } from 'ngx-sortie/testing';
import { render } from '../fixtures/render';
import { MemoryDirectory } from './fixtures/memory-directory';

@Component({ imports: [ChatThreads], template: '<chat-threads pageSize="2" [agent]="agent()" />' })
class Host {
  readonly agent = signal<Agent | undefined>(undefined);
}

const settle = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

async function setUp(threadId: string | null = null) {
  const threads = new MemoryDirectory('Aspen', 'Denver', 'Eagle');
  const script = new ScriptedAgent({ threads });
  const view = await render({ host: Host, providers: script.provide({ threadId }) });
  await settle();
  const titles = () => view.all('.open > span').map((title) => title.textContent.trim());
  const focused = () => (view.all('*'), document.activeElement!.textContent);
  return { ...view, script, threads, titles, focused };
}

describe('<chat-threads>', () => {
  it('is absent where the transport lists no threads', async () => {
    const { one, buttons } = await render({ host: Host });
    expect([one('chat-threads').hidden, buttons()]).toEqual([true, []]);
  });

  it('opens a thread, marks it, and starts a new chat', async () => {
    const { agent, all, text, click } = await setUp();
    all('.open')[1]!.click();
    expect([agent.threadId(), text('[aria-current] > span')]).toEqual(['Denver', 'Denver']);
    click('New chat');
    expect([agent.threadId(), all('[aria-current]')]).toEqual([null, []]);
  });

  it('keeps the focus in the list when the last page takes the button away', async () => {
    const { click, buttons, titles, focused } = await setUp();
    click('Show more');
    await settle();
    expect(titles()).toEqual(['Aspen', 'Denver', 'Eagle']);
    expect(buttons()).not.toContain('Show more');
    expect(focused()).toContain('Denver');
  });

  it('says when a search finds nothing', async () => {
    const { one, type, text } = await setUp();
    type(one('[type=search]'), 'Zurich');
    await settle(250);
    expect(text('[role=status]')).toBe('No chats match');
  });

  it("goes on with the search in another agent's threads", async () => {
    const { fixture, one, type, titles } = await setUp();
    type(one('[type=search]'), 'Den');
    await settle(250);
    const other = new ScriptedAgent({ threads: new MemoryDirectory('Boston', 'Denali') });
    const injector = createEnvironmentInjector(
      [other.provide()],
      TestBed.inject(EnvironmentInjector),
    );
    fixture.componentInstance.agent.set(injectAgent({ injector }));
    TestBed.tick();
    await settle();
    expect(titles()).toEqual(['Denali']);
  });

  it('lists a thread as soon as its first run starts', async () => {
    const { agent, script, threads, titles } = await setUp();
    void agent.submit({ message: 'Hello' });
    threads.threads.unshift({ id: 'new', title: '', updatedAt: 1 });
    script.accept();
    await settle();
    expect(titles()).toEqual(['Untitled chat', 'Aspen']);
  });

  it('deletes only once confirmed, and leaves the open thread with it', async () => {
    const { agent, click, titles, focused } = await setUp('Aspen');
    click('Delete Aspen');
    click('Cancel');
    await settle();
    expect(titles()).toEqual(['Aspen', 'Denver']);
    click('Delete Aspen');
    click('Delete');
    await settle();
    expect([titles(), agent.threadId()]).toEqual([['Denver', 'Eagle'], null]);
    expect(focused()).toContain('Denver');
  });

  it('withdraws the question when the focus goes elsewhere', async () => {
    const { click, buttons } = await setUp();
    click('Delete Aspen');
    click('New chat');
    expect(buttons()).not.toContain('Delete');
  });

  it('keeps the focus on a thread that moves to the top', async () => {
    const { agent, script, threads, all, titles, focused } = await setUp();
    all('.open')[1]!.focus();
    threads.threads.unshift(...threads.threads.splice(1, 1));
    void agent.submit({ message: 'Hello' });
    script.accept();
    await settle();
    expect(titles()).toEqual(['Denver', 'Aspen']);
    expect(focused()).toMatch(/^Denver/);
  });

  it('keeps a title that the server refused in its field', async () => {
    const { threads, click, one, type, text, titles } = await setUp();
    jest.spyOn(threads, 'rename').mockRejectedValueOnce(new Error('Offline'));
    click('Rename Aspen');
    type(one('form input'), ' <b>Ski trip</b> ');
    click('Save');
    await settle();
    expect(text('[role=alert]')).toBe('Offline');
    click('Save');
    await settle();
    expect(titles()).toEqual(['<b>Ski trip</b>', 'Denver']);
  });
});
