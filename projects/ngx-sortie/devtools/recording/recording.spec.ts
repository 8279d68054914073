/** @jest-environment node */
import { createEnvironmentInjector, EnvironmentInjector, RendererFactory2 } from '@angular/core';
import { TestBed, TestComponentRenderer } from '@angular/core/testing';
import { injectAgent, type Agent } from 'ngx-sortie';
import { recordEvents } from 'ngx-sortie/devtools';
import { outline, parseRecording, provideReplay, type ReplayOptions } from 'ngx-sortie/testing';
import { scripted, texts } from '../../src/fixtures/scripted';
import { descendantsOf } from '../subagents';

beforeEach(() => {
  jest.useFakeTimers({ now: 1000 });
  TestBed.configureTestingModule({
    providers: [TestComponentRenderer, { provide: RendererFactory2, useValue: null }],
  });
});
afterEach(() => jest.useRealTimers());

function recorded() {
  const setup = scripted();
  const log = recordEvents(setup.agent);
  void setup.agent.submit({ message: 'Go' });
  return { ...setup, log, save: () => JSON.stringify(log.toRecording()) };
}

function replay(file: string, options?: ReplayOptions) {
  const providers = provideReplay(parseRecording(file), options);
  const injector = createEnvironmentInjector(providers, TestBed.inject(EnvironmentInjector));
  return injectAgent({ injector });
}

const view = (agent: Agent) => [
  agent.status(),
  agent.error(),
  outline(agent),
  descendantsOf(agent).map((each) => [each.startedAt(), each.endedAt()]),
];

describe('a replay', () => {
  it('shows what the agent showed, times included, at every point of several runs', () => {
    const { agent, script, save } = recorded();
    const filer = script.dispatch('lead').dispatch('filer');
    const call = filer.callTool('file');
    const saved = [
      () => call.requestApproval(),
      () => script.finish(),
      () => agent.resume({ 'interrupt-1': { type: 'approve' } }) && script.accept(),
      () => call.finish('Filed'),
      () => filer.stream('Done').finish(),
      () => agent.stop(),
      () =>
        agent.submit({ message: 'Again' }) && script.dispatch('watch', '', { background: true }),
      () => script.fail('Overloaded'),
    ].map((step) => {
      jest.advanceTimersByTime(100);
      step();
      return [save(), view(agent)] as const;
    });
    jest.advanceTimersByTime(5000);
    for (const [file, expected] of saved) expect(view(replay(file))).toEqual(expected);
  });

  it('can keep the recorded pace', () => {
    const { script, save } = recorded();
    script.stream('One');
    jest.advanceTimersByTime(1000);
    script.stream(' two').finish();
    const agent = replay(save(), { speed: 2 });
    jest.advanceTimersByTime(499);
    expect(texts(agent)).toEqual(['Go', 'One']);
    jest.advanceTimersByTime(1);
    expect([texts(agent), agent.status()]).toEqual([['Go', 'One two'], 'idle']);
  });

  it('says that it cannot start a run', async () => {
    const { script, save } = recorded();
    script.finish();
    const agent = replay(save());
    await agent.submit({ message: 'More' });
    expect(agent.error()?.message).toContain('This is a replay');
  });
});

describe('the log', () => {
  it('stops at 50,000 events, still replays, and starts again with the next thread', () => {
    const { agent, script, log, save } = recorded();
    for (let count = 0; count < 50_010; count++) script.stream('a');
    expect([log.events().length, log.dropped() > 10]).toEqual([50_000, true]);
    expect(texts(replay(save()))[1]).toHaveLength(50_010 - log.dropped());
    agent.switchThread(null);
    expect([log.events(), log.dropped()]).toEqual([[], 0]);
  });

  it('stops at 16 million characters, and leaves no gap', () => {
    const { script, log } = recorded();
    script.stream('a'.repeat(16_000_000), 'b');
    expect(log.dropped()).toBe(2);
  });

  it('knows that it began late', () => {
    const { agent } = scripted();
    void agent.submit({ message: 'Go' });
    expect(recordEvents(agent).startedLate()).toBe(true);
  });
});

describe('parseRecording', () => {
  const file = (events: unknown, version = 1) =>
    JSON.stringify({ format: 'ngx-sortie-recording', version, events });
  const withEvent = (event: unknown) => file([{ at: 0, event }]);

  it.each(
    [
      ['', 'not JSON'],
      [file([]).slice(0, -3), 'cut short'],
      [Buffer.from(withEvent({ type: 'warning', message: 'café' }), 'latin1'), 'in UTF-8'],
      ['null', 'not a recording'],
      ['{"name":"app"}', 'not a recording'],
      [file([], 3), 'format version 3; only 1 and 2'],
      [file({}), 'events is missing'],
      [file([{ event: { type: 'run-start' } }]), 'events[0].at is'],
      [withEvent({ type: 'constructor' }), 'events[0].event.type is'],
      [
        withEvent({ type: 'messages', messages: [{ id: 'a', role: 'user', parts: [1] }] }),
        '.parts[0]',
      ],
      [file(Array(50_001).fill(0)), 'more than the 50,000 events'],
      [new Uint8Array(64_000_001), 'larger than the 64 MB'],
    ].map(([content, message]) => ({ content: () => content!, message })),
  )('refuses a file with "$message"', ({ content, message }) =>
    expect(() => parseRecording(content())).toThrow(String(message)),
  );

  it('reads past a byte order mark, in text or bytes', () => {
    const content = `\uFEFF${file([])}\r\n`;
    expect(parseRecording(content).events).toEqual([]);
    expect(parseRecording(Buffer.from(content)).events).toEqual([]);
  });
});
