/** @jest-environment node */
import type { Approval, Question } from 'ngx-sortie';
import { outline } from 'ngx-sortie/testing';
import {
  call,
  canned,
  FINISHED,
  interrupted,
  play,
  reasoning,
  result,
  says,
  STARTED,
  text,
} from '../fixtures/canned';
import { until } from '../fixtures/page';

describe('events of any AG-UI server', () => {
  it('reads chunks, with ids on the first only, and interleaved calls', async () => {
    const { lines, warnings } = await play(
      { type: 'REASONING_MESSAGE_CHUNK', messageId: 'r', delta: 'Hm' },
      { type: 'REASONING_MESSAGE_CHUNK', delta: 'm.' },
      { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'Loo' },
      { type: 'TEXT_MESSAGE_CHUNK', messageId: null, delta: 'king.' },
      { type: 'TOOL_CALL_CHUNK', toolCallId: 'a', toolCallName: 'find', delta: '{"q":' },
      { type: 'TOOL_CALL_CHUNK', toolCallId: 'b', toolCallName: 'find', delta: '{"q":' },
      { type: 'TOOL_CALL_CHUNK', delta: '2}' },
      { type: 'TOOL_CALL_CHUNK', toolCallId: 'a', toolCallName: 'find', delta: '1}' },
      result('a', 'one'),
      result('b', 'two'),
    );
    expect([lines, warnings]).toEqual([
      [
        'reasoning: Hmm.',
        'assistant: Looking.',
        'find({"q":1}) complete: one',
        'find({"q":2}) complete: two',
      ],
      [],
    ]);
  });

  it('keeps calls and messages apart when their ids are used again', async () => {
    const round = (q: number) => [
      ...text('m', `Round ${q}.`),
      ...call('c', 'find', { q }, { parentMessageId: 'm' }),
      result('c', `found ${q}`),
    ];
    expect((await play(...round(1), ...round(2))).lines).toEqual([
      'assistant: Round 1.',
      'find({"q":1}) complete: found 1',
      'assistant: Round 2.',
      'find({"q":2}) complete: found 2',
    ]);
  });

  it('passes on custom events and activities', async () => {
    const activity = { messageId: 'a', activityType: 'progress' };
    const { events } = await play(
      { type: 'CUSTOM', name: 'ping', value: 1 },
      { type: 'ACTIVITY_SNAPSHOT', ...activity, content: { step: 1 } },
      { type: 'ACTIVITY_DELTA', ...activity, patch: [{ op: 'replace', path: '/step', value: 2 }] },
    );
    expect(events.filter(({ type }) => type === 'custom')).toMatchObject([
      { name: 'ping', value: 1 },
      { name: 'progress', value: { step: 1 } },
      { name: 'progress', value: { step: 2 } },
    ]);
  });

  it('takes from a snapshot what was not streamed, and shows nothing twice', async () => {
    const toolCalls = [{ id: 'c', type: 'function', function: { name: 'find', arguments: '{}' } }];
    const { lines } = await play(
      ...text('echo', 'Hi', { role: 'user' }),
      ...text('m', 'Streamed.'),
      {
        type: 'MESSAGES_SNAPSHOT',
        messages: [
          { id: 'echo', role: 'user', content: 'Hi' },
          { id: 'stored', role: 'assistant', content: 'Streamed.', toolCalls: null },
          { id: 'n', role: 'assistant', toolCalls },
          { id: 'o', role: 'tool', toolCallId: 'c', content: '', error: 'Down' },
          { id: 'p', role: 'assistant', content: 'Sorry.' },
        ],
      },
    );
    expect(lines).toEqual(['assistant: Streamed.', 'find({}) error: Down', 'assistant: Sorry.']);
  });

  it('keeps the text that a lagging snapshot lacks', async () => {
    const [start, content, end] = text('m', 'One two');
    const messages = [{ id: 'm', role: 'assistant', content: 'One' }];
    const snapshot = { type: 'MESSAGES_SNAPSHOT', messages };
    const { lines } = await play(start!, content!, snapshot, { ...content, delta: '.' }, end!);
    expect(lines).toEqual(['assistant: One two.']);
  });

  it('does not repeat the last answer from a snapshot that lacks the new message', async () => {
    const second: object[] = [];
    const page = canned([says('A'), second]);
    await page.send('one');
    const messages = [
      ...page.requests[0]!.body.messages,
      { id: 'm', role: 'assistant', content: 'A' },
    ];
    second.push({ type: 'MESSAGES_SNAPSHOT', messages }, ...says('B'));
    await page.send('two');
    const expected = ['user: one', 'assistant: A', 'user: two', 'assistant: B'];
    expect(outline(page.agent)).toEqual(expected);
    expect(outline((await page.reload()).agent)).toEqual(expected);
  });

  it('does not show a rejected call as done when the server reports the refusal', async () => {
    const { agent, send, settled } = canned([
      [...call('c', 'publish', {}), interrupted({ id: 'a', reason: 'tool_call', toolCallId: 'c' })],
      [STARTED, result('c', 'Denied'), FINISHED],
    ]);
    await send('Go');
    (agent.interrupts()[0] as Approval).reject('No');
    await settled();
    expect(outline(agent)[1]).toBe('publish({}) error: No');
  });

  it('adds up usage', async () => {
    const usage = [{ inputTokens: 3, outputTokens: 4 }, { totalTokens: 10 }];
    const { agent } = await play({ ...FINISHED, usage }, { ...FINISHED, usage });
    expect(agent.usage()).toEqual({ inputTokens: 6, outputTokens: 8, totalTokens: 34 });
  });
});

describe('the next request', () => {
  it('holds reasoning, calls and results, with their encrypted values', async () => {
    const sealed = (subtype: string, entityId: string) => ({
      type: 'REASONING_ENCRYPTED_VALUE',
      ...{ subtype, entityId, encryptedValue: `sealed ${entityId}` },
    });
    const { send, requests } = canned([
      [
        ...reasoning('r', 'Hm.'),
        sealed('message', 'r'),
        ...call('c', 'find', {}, { parentMessageId: 'm' }),
        sealed('tool-call', 'c'),
        result('c', 'found'),
        ...call('unanswered', 'find', {}),
        ...call('cut', 'find', {}).slice(0, 2),
        { type: 'RUN_ERROR', message: 'Down' },
      ],
      says('Fine.'),
    ]);
    await send('One');
    await send('Two');
    expect(requests[1]!.body).toMatchObject({
      tools: [],
      context: [],
      messages: [
        { role: 'user', content: 'One' },
        { role: 'reasoning', content: 'Hm.', encryptedValue: 'sealed r' },
        { id: 'm', role: 'assistant', toolCalls: [{ id: 'c', encryptedValue: 'sealed c' }] },
        { role: 'tool', toolCallId: 'c', content: 'found' },
        { role: 'assistant', toolCalls: [{ id: 'unanswered' }] },
        { role: 'tool', toolCallId: 'unanswered', error: expect.stringContaining('stopped') },
        { role: 'user', content: 'Two' },
      ],
    });
  });

  it('answers a browser tool that was left without a result by a tool message', async () => {
    const { agent, send, requests } = canned(
      [[STARTED, ...call('c', 'clock', {}), FINISHED], says('Noon.')],
      { browserTools: [{ name: 'clock', execute: () => ({ hour: 12 }) }] },
    );
    await send('Time?');
    await until(() => agent.status() === 'idle');
    expect(requests[1]!.body.resume).toBeUndefined();
    expect(requests[1]!.body.messages.at(-1)).toMatchObject({
      role: 'tool',
      content: '{"hour":12}',
    });
    expect(outline(agent).at(-1)).toBe('assistant: Noon.');
  });

  it('answers interrupts of any shape in `resume` alone', async () => {
    const { agent, send, settled, requests } = canned([
      [
        ...call('c', 'publish', {}),
        interrupted(
          { id: 'a', reason: 'tool_call', toolCallId: 'c' },
          {
            id: 'q',
            reason: 'input',
            message: 'Which?',
            subagentRunId: 'unknown',
            toolCallId: 'x',
          },
        ),
      ],
      says('Done.'),
    ]);
    await send('Go');
    const [approval, question] = agent.interrupts() as [Approval, Question];
    expect(question).toMatchObject({ kind: 'question', name: 'input', value: 'Which?' });
    approval.reject('No');
    question.answer(2);
    await settled();
    const { parentRunId, resume, messages } = requests[1]!.body;
    expect([parentRunId, messages.at(-1).role]).toEqual(['r', 'assistant']);
    expect(resume).toEqual([
      { interruptId: 'a', status: 'resolved', payload: { approved: false } },
      { interruptId: 'q', status: 'resolved', payload: 2 },
    ]);
  });
});
