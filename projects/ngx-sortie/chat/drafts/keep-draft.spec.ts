import {
  createEnvironmentInjector,
  EnvironmentInjector,
  runInInjectionContext,
  signal,
} from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { injectAgent, provideTransport } from 'ngx-sortie';
import { of } from 'rxjs';
import { provideDraftStorage } from './draft-storage';
import saved from './fixtures/version-1-drafts.json';
import { keepDraft } from './keep-draft';

const transport = {
  connect: () => ({ run: () => of({ type: 'thread', threadId: 'made' } as const) }),
};

function openPage(
  providers = [provideDraftStorage()],
  threadId: string | null = null,
  preset = '',
  owner?: string,
) {
  const injector = createEnvironmentInjector(
    [provideTransport({ transport, threadId, owner, updateInterval: 0 }), providers],
    TestBed.inject(EnvironmentInjector),
  );
  const agent = injectAgent({ injector });
  const draft = signal(preset);
  runInInjectionContext(injector, () => keepDraft(signal(agent), draft, signal([])));
  TestBed.tick();
  const type = (text: string) => {
    draft.set(text);
    TestBed.tick();
  };
  return { agent, draft, type };
}

describe('keepDraft', () => {
  afterEach(() => {
    jest.restoreAllMocks();
    localStorage.clear();
  });

  it('keeps a draft per thread, and stores nothing unless asked', () => {
    const { agent, draft } = openPage([]);
    draft.set('new');
    agent.switchThread('a');
    expect(draft()).toBe('');
    draft.set('for a');
    agent.switchThread(null);
    expect(draft()).toBe('new');
    agent.switchThread('a');
    expect(draft()).toBe('for a');
    expect(localStorage).toHaveLength(0);
  });

  it('moves what is being typed to the thread that the first message creates', async () => {
    const { agent, draft, type } = openPage();
    const sent = agent.submit({ message: 'first' });
    type('second');
    await sent;
    expect([agent.threadId(), draft()]).toEqual(['made', 'second']);
    expect(openPage(undefined, 'made').draft()).toBe('second');
    expect(openPage().draft()).toBe('');
  });

  it('survives a reload within its scope, and leaves no entry once cleared', () => {
    const { type } = openPage();
    type('kept');
    expect(openPage().draft()).toBe('kept');
    expect(openPage([provideDraftStorage({ scope: 'other' })]).draft()).toBe('');
    type('');
    expect(localStorage).toHaveLength(0);
  });

  it.each(saved.drafts)('hands a version 1 draft of $scope to one owner alone', (draft) => {
    for (const [key, value] of Object.entries(saved.localStorage)) localStorage.setItem(key, value);
    const open = (owner: string) =>
      openPage([provideDraftStorage({ scope: draft.scope })], draft.threadId, '', owner).draft();
    expect([open('ann'), open('bob')]).toEqual([draft.text, '']);
  });

  it('prefers the text that the app starts the composer with', () => {
    openPage().type('kept');
    expect(openPage(undefined, null, 'preset').draft()).toBe('preset');
  });

  it.each(['{', 'null', '{"version":2,"text":"x"}', '{"version":1,"text":7}'])(
    'ignores the entry %s, and leaves it in place',
    (entry) => {
      localStorage.setItem('ngx-sortie:draft:default:', entry);
      expect(openPage().draft()).toBe('');
      expect(localStorage.getItem('ngx-sortie:draft:default:')).toBe(entry);
    },
  );

  it('goes on in memory when storage is full', () => {
    jest.spyOn(Storage.prototype, 'setItem').mockImplementation(() => {
      throw new DOMException('full', 'QuotaExceededError');
    });
    const { agent, draft, type } = openPage();
    type('too much');
    agent.switchThread('a');
    agent.switchThread(null);
    expect(draft()).toBe('too much');
  });
});
