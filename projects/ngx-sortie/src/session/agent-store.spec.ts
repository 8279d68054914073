import { PLATFORM_ID, signal } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { injectAgent, provideTransport } from 'ngx-sortie';
import { outline, ScriptedAgent } from 'ngx-sortie/testing';
import { cards, running, scripted, texts } from '../fixtures/scripted';

describe('threads', () => {
  it('reports the thread that the first message creates', () => {
    const onThreadId = jest.fn();
    const { agent, script } = running({ onThreadId });
    expect(agent.threadId()).toBeNull();
    script.finish();
    expect([agent.threadId(), onThreadId.mock.calls]).toEqual(['thread-1', [['thread-1']]]);
  });

  it('shows nothing of a thread that was left in mid-run, and leaves its run going', async () => {
    const { agent, script, done } = running();
    script.dispatch('weather').stream('Old');
    agent.switchThread('other');
    expect([agent.status(), outline(agent), cards(agent)]).toEqual(['restoring', [], []]);
    script.user('Earlier').finish();
    await done;
    expect([agent.status(), texts(agent), script.stops]).toEqual(['idle', ['Earlier'], []]);
  });

  it.each([true, false])(
    'never sends a failed message again by itself (the server has it: %s)',
    async (isStored) => {
      const { agent, script } = scripted({ threadId: 'first' });
      script.finish();
      void agent.submit({ message: 'Pay' });
      const [request] = script.requests;
      script.refuse(504);
      agent.switchThread('other');
      agent.switchThread('first');
      if (isStored && request?.type === 'submit') {
        script.emit({ type: 'messages', messages: request.messages });
      }
      script.finish();
      await new Promise((resolve) => setTimeout(resolve));

      expect(agent.messages().map((message) => message.status())).toEqual([
        isStored ? 'complete' : 'unsent',
      ]);
      expect(script.requests).toHaveLength(1);
      void agent.retry();
      expect(script.requests).toEqual(
        isStored ? [request] : [request, { ...request, isRepeat: true }],
      );
    },
  );

  it('follows a signal, and does not reopen the thread that it just created', () => {
    const threadId = signal<string | null>(null);
    const { agent, script } = running({ threadId, onThreadId: (id) => threadId.set(id) });
    script.stream('Hello');
    TestBed.tick();
    expect([agent.status(), texts(agent)]).toEqual(['running', ['Go', 'Hello']]);
    threadId.set(null);
    TestBed.tick();
    expect([agent.status(), agent.threadId(), texts(agent)]).toEqual(['idle', null, []]);
  });

  it("rejoins a restored thread's run", () => {
    const { agent, script } = scripted({ threadId: 'busy' });
    script.user('Go').accept().stream('Still going');
    expect(agent.status()).toBe('running');
    script.finish();
    expect([agent.status(), texts(agent)]).toEqual(['idle', ['Go', 'Still going']]);
  });

  it('gives a restored subagent no times that it did not see', () => {
    const { agent, script } = scripted({ threadId: 'old' });
    script.dispatch('weather').finish('Calm');
    script.finish();
    expect([cards(agent)[0]!.startedAt(), cards(agent)[0]!.endedAt()]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('opens the thread again on retry', () => {
    const { agent, script } = scripted({ threadId: 'old' });
    script.refuse(503);
    expect(agent.error()).toMatchObject({ code: 'http', status: 503 });
    void agent.retry();
    script.user('Earlier').finish();
    expect([agent.error(), texts(agent), script.requests]).toEqual([null, ['Earlier'], []]);
  });

  it('makes no connection during a server render', () => {
    const connect = jest.fn();
    TestBed.configureTestingModule({
      providers: [
        { provide: PLATFORM_ID, useValue: 'server' },
        provideTransport({ transport: { connect }, threadId: 'old' }),
      ],
    });
    const agent = TestBed.runInInjectionContext(injectAgent);
    expect([agent.status(), connect.mock.calls]).toEqual(['restoring', []]);
  });
});

describe('branches', () => {
  function twoTurns() {
    const setup = running({}, new ScriptedAgent({ canBranch: true }));
    setup.script.stream('First').finish();
    void setup.agent.submit({ message: 'Again' });
    setup.script.stream('Second').finish();
    return setup;
  }

  it('edits a message by going on from the one before it', () => {
    const { agent, script } = twoTurns();
    const [, first, again] = agent.messages();
    void agent.edit(again!, 'Changed');
    expect(script.requests.at(-1)).toMatchObject({ type: 'submit', after: first!.id });
    expect(texts(agent)).toEqual(['Go', 'First', 'Changed']);
  });

  it('regenerates the first turn from the start', () => {
    const { agent, script } = twoTurns();
    void agent.regenerate(agent.messages()[1]!);
    expect([script.requests.at(-1), texts(agent)]).toMatchObject([{ after: null }, ['Go']]);
  });

  it('leaves the run alone when the transport cannot branch', () => {
    const { agent, script } = running();
    script.stream('Working');
    expect(() => agent.edit(agent.messages()[0]!, 'Changed')).toThrow('cannot branch');
    expect(agent.status()).toBe('running');
  });
});

describe('pace', () => {
  beforeEach(() => jest.useFakeTimers({ doNotFake: ['requestAnimationFrame'] }));
  afterEach(() => jest.useRealTimers());

  it('applies a burst at once, with no frame, as in a hidden tab', () => {
    const { agent, script } = running({ updateInterval: 40 });
    script.stream('a', 'b', 'c').finish();
    expect(texts(agent)).toEqual(['Go']);
    jest.advanceTimersByTime(40);
    expect([agent.status(), texts(agent)]).toEqual(['idle', ['Go', 'abc']]);
  });

  it('keeps text that arrived just before a stop', () => {
    const { agent, script } = running({ updateInterval: 40 });
    script.stream('Half');
    agent.stop();
    expect(texts(agent)).toEqual(['Go', 'Half']);
  });

  it('ends its streams, promises and waiting updates when destroyed', async () => {
    const { agent, script, injector, done } = running({ updateInterval: 40 });
    const complete = jest.fn();
    agent.events$.subscribe({ complete });
    const queued = agent.submit({ message: 'Next' });
    script.stream('Late');
    injector.destroy();
    await Promise.all([done, queued]);
    jest.runAllTimers();
    expect([script.isListening, script.stops, texts(agent)]).toEqual([false, [], ['Go']]);
    expect(complete).toHaveBeenCalled();
  });
});
