/** @jest-environment node */
// The rules of AG-UI 1.0 on which streams a client takes, and which it refuses.
import { outline } from 'ngx-sortie/testing';
import {
  activity,
  call,
  canned,
  FINISHED,
  patch,
  play,
  reasoning,
  result,
  says,
  STARTED,
  text,
} from './fixtures/canned';

const [open, content, close] = text('m', 'Hi.') as [object, object, object];
const chunk = (fields: object) => ({ type: 'TEXT_MESSAGE_CHUNK', delta: 'x', ...fields });
const callChunk = (fields: object) => ({ type: 'TOOL_CALL_CHUNK', toolCallId: 'c', ...fields });
const by = (subagentRunId: string) => ({ subagentRunId });
const started = (id: string) => ({ type: 'SUBAGENT_STARTED', name: id, ...by(id) });
const finished = (id: string) => ({ type: 'SUBAGENT_FINISHED', ...by(id) });
const step = (end: string) => ({ type: `STEP_${end}`, stepName: 'plan' });
describe('a run', () => {
  it.each<[string, (object | string)[]]>([
    ['not a JSON object', ['{"type":']],
    ['has no valid delta', [open, { ...content, delta: 7 }]],
    ['has no valid name', [{ ...started('s'), name: undefined }]],
    ['has no valid role', [{ ...reasoning('r', '')[0], role: 'assistant' }]],
    ['has no valid outcome', [{ ...FINISHED, outcome: [] }]],
    ['has no valid content', [activity({ content: 'text' })]],
    ['has no valid delta', [patch({ op: 'add' })]],
    ['message m, which is not open', [content]],
    ['message m was opened twice', [open, open]],
    ['finished with message m open', [open, content]],
    ['tool call c, which is not open', call('c', 'find', {}).slice(1)],
    ['reasoning message r, which is not open', reasoning('r', 'Hm.').slice(1)],
    ['reasoning span r, which is not open', [{ type: 'REASONING_END', messageId: 'r' }]],
    ['step plan of the root, which is not open', [step('FINISHED')]],
    ['subagent s, which is not open', [finished('s')]],
    ['finished with subagent s open', [started('s')]],
    [
      'message m changed its subagent',
      [
        { ...open, ...by('s') },
        { ...content, ...by('t') },
      ],
    ],
    ['has no id', [chunk({})]],
    ['has no id', [chunk({ messageId: 'm' }), { type: 'CUSTOM', name: 'ping' }, chunk({})]],
    [
      'has no id',
      [chunk({ messageId: 'm', ...by('s') }), chunk({ messageId: 'n', ...by('t') }), chunk({})],
    ],
    ['has no name', [callChunk({})]],
    ['changes the role of m', [chunk({ messageId: 'm' }), chunk({ role: 'user' })]],
    [
      'changes the toolCallName of c',
      [callChunk({ toolCallName: 'a' }), callChunk({ toolCallName: 'b' })],
    ],
  ])('fails, and keeps what came before, at: %s (%#)', async (rule, events) => {
    const { agent, lines } = await play(...text('first', 'Kept.'), ...events);
    expect(agent.error()).toMatchObject({
      code: 'protocol',
      message: expect.stringContaining(rule),
    });
    expect(lines[0]).toBe('assistant: Kept.');
  });

  it.each<[string, object[]]>([
    ['unknown type constructor', [{ type: 'constructor' }]],
    ['speaks AG-UI 1.1', [{ ...STARTED, protocolVersion: '1.1' }]],
    ['speaks AG-UI next', [{ ...STARTED, protocolVersion: 'next' }]],
    ['unknown patch operation', [patch({ op: 'merge', path: '/a' })]],
    ['STATE_DELTA', [patch({ op: 'test', path: '/a', value: 1 })]],
    ['unknown content part', [...call('c', 'find', {}), result('c', [{ type: 'hologram' }])]],
    ['has had no snapshot', [{ ...activity({}), type: 'ACTIVITY_DELTA', patch: [] }]],
    [
      'unknown subtype',
      [{ type: 'REASONING_ENCRYPTED_VALUE', subtype: 'new', entityId: 'x', encryptedValue: 'v' }],
    ],
    ['call gone has not been started', [result('gone', 'x')]],
  ])('goes on with a warning at: %s', async (warning, events) => {
    const { agent, lines, warnings } = await play(...events, open, content, close);
    expect([agent.error(), lines.at(-1), warnings]).toEqual([
      null,
      'assistant: Hi.',
      [expect.stringContaining(warning)],
    ]);
  });

  it.each<[string, object[], string[]]>([
    [
      'its own version, and steps',
      [{ ...STARTED, protocolVersion: '1.0' }, step('STARTED'), step('FINISHED')],
      [],
    ],
    [
      'unknown properties and outcomes',
      [{ ...open, new: 1 }, content, close, { ...FINISHED, outcome: { type: 'new' } }],
      ['assistant: Hi.'],
    ],
    [
      'a message that is opened again',
      [open, content, close, open, content, close],
      ['assistant: Hi.Hi.'],
    ],
    [
      'a raw event between chunks',
      [chunk({ messageId: 'm' }), { type: 'RAW', event: {} }, chunk({ role: 'assistant' })],
      ['assistant: xx'],
    ],
    [
      'a character in two halves',
      [chunk({ messageId: 'm', delta: '\ud83d' }), chunk({ delta: '\udeeb' })],
      ['assistant: 🛫'],
    ],
    [
      'thinking, from before 1.0',
      [{ type: 'THINKING_START' }, { type: 'THINKING_TEXT_MESSAGE_CONTENT', delta: 'Hm.' }],
      ['reasoning: Hm.'],
    ],
    [
      'a new run after a failed one',
      [open, { type: 'RUN_ERROR', message: 'Down' }, STARTED, open, content, close],
      ['assistant: Hi.'],
    ],
    [
      'a subagent that was not announced',
      text('m', 'Hi.', by('s')),
      ['@subagent complete', '  assistant: Hi.'],
    ],
    [
      'continuations that name no subagent',
      [
        started('s'),
        { ...open, ...by('s') },
        content,
        close,
        ...call('c', 'find', {}, { parentMessageId: 'm' }),
        result('c', 'x'),
        finished('s'),
      ],
      ['@s complete', '  assistant: Hi.', '  find({}) complete: x'],
    ],
    [
      'a chunk for the only subagent that writes',
      [started('s'), chunk({ messageId: 'm', ...by('s') }), chunk({}), finished('s')],
      ['@s complete', '  assistant: xx'],
    ],
  ])('quietly takes %s', async (_, events, expected) => {
    const { agent, lines, warnings } = await play(...events);
    expect([agent.error(), lines, warnings]).toEqual([null, expected, []]);
  });

  it.each([
    [
      'fails at an error after its end',
      [...says('A'), { type: 'RUN_ERROR', message: 'Late' }],
      'run',
    ],
    ['is not complete if it is cut off', [STARTED, open, content, close], 'unknown-outcome'],
    [
      'has not failed if it was cancelled',
      [STARTED, { ...FINISHED, outcome: { type: 'cancelled' } }],
      undefined,
    ],
  ])('%s', async (_, events, code) => {
    const { agent, send } = canned([events]);
    await send('Hi');
    expect([agent.status(), agent.error()?.code]).toEqual([code ? 'error' : 'idle', code]);
  });

  it("never turns a provider's file handle into an address", async () => {
    const source = { type: 'file', value: 'https://provider.example/f1', mimeType: 'image/png' };
    const { agent, nextRequest } = await play(
      ...call('c', 'draw', {}),
      result('c', [{ type: 'image', source }]),
    );
    expect(agent.messages()[1]!.parts()[0]).toMatchObject({ name: 'draw' });
    expect(outline(agent)[1]).not.toContain('"url"');
    expect((await nextRequest()).messages[2].content).toEqual([{ type: 'image', source }]);
  });
});
