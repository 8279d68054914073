import { ErrorHandler } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import type { AgentEvent, MessageData } from 'ngx-sortie';
import { outline } from 'ngx-sortie/testing';
import { calls, cards, running, statuses, texts } from '../fixtures/scripted';

const said = (id: string, text: string): MessageData => ({
  id,
  role: 'assistant',
  parts: [{ type: 'text', text }],
});
const token = (messageId: string, delta: string, offset = 0): AgentEvent => ({
  type: 'text',
  messageId,
  offset,
  delta,
});

describe('identity', () => {
  it('survives a commit under another id, and a snapshot', () => {
    const { agent, script } = running();
    script.emit(token('chunk', 'Hel'));
    const message = agent.messages()[1]!;
    const [part] = message.parts();
    script.emit(
      { type: 'message', message: said('final', 'Hello'), replaces: 'chunk' },
      { type: 'messages', messages: [said('final', 'Hello!')] },
    );
    expect(texts(agent)).toEqual(['Hello!']);
    expect(agent.messages()[0]).toBe(message);
    expect(message.parts()[0]).toBe(part);
  });

  it("is shared by a subagent's part and its entry", () => {
    const { agent, script } = running();
    script.dispatch('weather').finish();
    expect(agent.messages()[1]!.parts()).toHaveLength(1);
    expect(agent.messages()[1]!.parts()[0]).toBe(agent.subagents().get('call-1'));
  });

  it('is kept by the state that did not change', () => {
    const { agent, script } = running();
    script.setState({ todos: ['fly'], step: 1 });
    const { todos } = agent.state();
    script.setState({ todos: ['fly'], step: 2 });
    expect(agent.state()['todos']).toBe(todos);
  });
});

describe('events', () => {
  afterEach(() => jest.restoreAllMocks());

  it('leave a pending subagent out of the map until it runs', () => {
    const { agent, script } = running();
    script.emit({ type: 'subagent', id: 'a', name: 'weather', origin: { messageId: 'm' } });
    expect(statuses(agent)).toEqual([]);
    script.emit({ type: 'subagent', id: 'a', status: 'running' });
    expect(statuses(agent)).toEqual(['running']);
  });

  it('give each use of a reused call id its own result', () => {
    const { agent, script } = running();
    for (const messageId of ['first', 'second']) {
      const call = { messageId, toolCallId: 'same', name: 'clock' };
      script.emit(
        { type: 'tool-args', ...call, offset: 0, delta: '{}', done: true },
        { type: 'tool-result', toolCallId: 'same', status: 'complete', result: messageId },
      );
    }
    expect(calls(agent).map((call) => call.result())).toEqual(['first', 'second']);
  });

  it('show arguments as they are written, and check them only when whole', () => {
    const { agent, script } = running();
    const call = { type: 'tool-args', messageId: 'm', toolCallId: 'c', name: 'file' } as const;
    script.emit({ ...call, offset: 0, delta: '{"to":"KA' });
    const [part] = calls(agent);
    expect([part!.status(), part!.rawArgs(), part!.args()]).toEqual([
      'pending',
      { to: 'KA' },
      undefined,
    ]);
    script.emit({ ...call, offset: 9, delta: 'SE"}', done: true });
    expect([part!.status(), part!.args()]).toEqual(['running', { to: 'KASE' }]);
  });

  it('keep a streaming message when an older snapshot arrives', () => {
    const { agent, script } = running();
    script.emit({ type: 'messages', messages: [said('a', 'A')] }, token('b', 'B'), {
      type: 'messages',
      messages: [said('summary', 'Summary')],
    });
    expect(texts(agent)).toEqual(['Summary', 'B']);
  });

  it('take away the cards of a removed message', () => {
    const { agent, script } = running();
    script.dispatch('weather');
    script.emit({ type: 'message-removed', messageId: agent.messages()[1]!.id });
    expect([cards(agent), texts(agent)]).toEqual([[], ['Go']]);
  });

  it('add up usage over descendants', () => {
    const usage = { inputTokens: 2, outputTokens: 1, totalTokens: 3 };
    const { agent, script } = running();
    script.dispatch('weather').stream('Calm').endMessage({ usage });
    script.endMessage({ usage }).emit({ type: 'usage', key: 'run', usage });
    expect([agent.usage()!.totalTokens, cards(agent)[0]!.usage()]).toEqual([9, usage]);
  });

  it.each<[string, AgentEvent]>([
    ['a gap in a text', token('m', 'late', 5)],
    ['an unknown subagent', { type: 'state', subagentId: 'nobody', state: {} }],
    ['an unknown call', { type: 'tool-result', toolCallId: 'none', status: 'complete' }],
    ['an unknown type', { type: 'novel' } as any],
  ])('are skipped with a warning for %s', (_, event) => {
    jest.spyOn(console, 'warn').mockImplementation();
    jest.spyOn(TestBed.inject(ErrorHandler), 'handleError').mockImplementationOnce(() => undefined);
    const { agent, script, events } = running();
    script.emit(event).stream('Fine').finish();
    expect(events.filter(({ type }) => type === 'warning')).toHaveLength(1);
    expect([agent.status(), outline(agent)]).toEqual(['idle', ['user: Go', 'assistant: Fine']]);
  });

  it('end the run when subagents nest past the limit', () => {
    const { agent, script } = running();
    let parent = script.dispatch('deep');
    while (script.isListening) parent = parent.dispatch('deep');
    expect(agent.error()).toMatchObject({ code: 'limit' });
  });
});
