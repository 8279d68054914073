/** @jest-environment node */
import type { Answer, Approval, Question } from 'ngx-sortie';
import type { AgUiAgentConfig } from 'ngx-sortie/ag-ui';
import { outline } from 'ngx-sortie/testing';
import {
  call,
  canned,
  FINISHED,
  GATED,
  interrupted,
  says,
  STARTED,
  type Reply,
} from '../../fixtures/canned';

const flag = (name: string, more = {}) => ({
  type: 'object',
  properties: { [name]: { type: 'boolean' }, ...more },
});
const graphInterrupt = (value: unknown, id?: string) => ({
  type: 'CUSTOM',
  name: 'on_interrupt',
  value: JSON.stringify(value),
  rawEvent: { id },
});
const REQUEST = { action_requests: [{ name: 'publish', args: {} }] };

/** A page, after a reload, whose run has called `publish` and ended with these events. */
async function waiting(
  ending: object[],
  replies: Reply[] = [],
  options?: Partial<AgUiAgentConfig>,
) {
  const first = canned(
    [[STARTED, ...call('c', 'publish', {}), ...ending], ...replies, says('A'), says('B')],
    options,
  );
  await first.send('Go');
  const page = await first.reload();
  const [interrupt] = page.agent.interrupts();
  const answer = async (answer: Answer) => {
    await page.agent.resume({ [interrupt!.id]: answer });
    return first.requests[1]!.body;
  };
  return { ...page, interrupt, answer, bodies: () => first.requests.map(({ body }) => body) };
}

describe('a yes-or-no interrupt', () => {
  it.each([
    [{ reason: 'tool_call' }, { approved: true }, { approved: false }],
    [{ reason: 'confirmation' }, true, false],
    [{ reason: 'needs_approval', responseSchema: { type: 'boolean' } }, true, false],
    [
      { reason: 'vendor:gate', responseSchema: flag('accepted') },
      { accepted: true },
      { accepted: false },
    ],
    [
      { reason: 'vendor:gate', responseSchema: flag('approved', { reason: {} }) },
      { approved: true },
      { approved: false, reason: 'yes' },
    ],
  ])('about a call is an approval: %j', async (fields, yes, no) => {
    const ending = [interrupted({ id: 'a', toolCallId: 'c', ...fields })];
    const approved = await (await waiting(ending)).answer({ type: 'approve' });
    const rejected = await (await waiting(ending)).answer({ type: 'reject', reason: 'yes' });
    expect([approved.resume[0].payload, rejected.resume[0].payload]).toEqual([yes, no]);
  });

  it.each([
    [true, true],
    [false, false],
    ['no', false],
    ['yes', false],
    [{}, false],
    [{ confirmed: true }, true],
  ])('about no call is a question for which %j is sent as %j', async (value, payload) => {
    const { interrupt, answer } = await waiting([interrupted({ id: 'a', reason: 'confirmation' })]);
    expect(interrupt).toMatchObject({ kind: 'question', responseSchema: { type: 'boolean' } });
    expect((await answer({ type: 'value', value })).resume[0].payload).toBe(payload);
  });

  it.each([
    ['asks for a fact', { type: 'boolean' }],
    ['needs more than a yes', { ...flag('approved', { pin: {} }), required: ['approved', 'pin'] }],
  ])('that %s is no approval', async (_, responseSchema) => {
    const { interrupt } = await waiting([
      interrupted({ id: 'a', reason: 'input', toolCallId: 'c', responseSchema }),
    ]);
    expect(interrupt).toMatchObject({ kind: 'question', responseSchema });
  });

  it('that has expired is cancelled, whatever the answer', async () => {
    const expired = {
      id: 'a',
      reason: 'tool_call',
      toolCallId: 'c',
      expiresAt: '2020-01-01T00:00:00Z',
    };
    const { agent, answer } = await waiting([interrupted(expired)]);
    expect((await answer({ type: 'approve' })).resume).toEqual([
      { interruptId: 'a', status: 'cancelled' },
    ]);
    expect(outline(agent)[1]).toBe('publish({}) stopped');
  });
});

describe('a call that is left without a result', () => {
  it('waits for nobody, unless it is one of `approvalTools`', async () => {
    expect((await waiting([FINISHED])).interrupt).toBeUndefined();
    const { answer } = await waiting([FINISHED], [], { approvalTools: ['publish'] });
    expect((await answer({ type: 'approve' })).messages.at(-1)).toMatchObject({
      toolCallId: 'c',
      content: '{"accepted":true}',
    });
  });

  it('to a browser tool is answered along with the interrupts of its run', async () => {
    const ending = [interrupted({ id: 'q', reason: 'input' })];
    const { agent, bodies } = await waiting(ending, [], { browserTools: [{ name: 'publish' }] });
    await agent.resume({ q: { type: 'value', value: 1 }, c: { type: 'error', message: 'Down' } });
    expect(bodies()[1]).toMatchObject({
      resume: [{ payload: 1 }],
      messages: [{}, {}, { error: 'Down' }],
    });
  });
});

describe('a new message', () => {
  it('cancels what waits in a run of its own, and shows what the agent said to that', async () => {
    const page = await waiting(GATED.slice(-1));
    await page.send('Never mind');
    const [first, cancel, message] = page.bodies();
    expect(cancel).toMatchObject({
      resume: [{ status: 'cancelled' }],
      messages: [{}, { role: 'assistant' }],
    });
    expect([message.resume, message.threadId]).toEqual([undefined, first.threadId]);
    const expected = [
      'user: Go',
      'publish({}) stopped',
      'assistant: A',
      'user: Never mind',
      'assistant: B',
    ];
    expect([outline(page.agent), outline((await page.reload()).agent)]).toEqual([
      expected,
      expected,
    ]);
  });

  it.each<[string, () => Reply]>([
    ['fails', () => [{ type: 'RUN_ERROR', message: 'Unknown interrupt' }]],
    ['is refused', () => new Response('', { status: 422 })],
    ['asks again', () => GATED],
  ])('goes on in another thread if the cancellation %s', async (_, reply) => {
    const { agent, send, bodies } = await waiting(GATED.slice(-1), [reply()]);
    await send('Never mind');
    expect(bodies()[2].threadId).not.toBe(bodies()[0].threadId);
    expect([agent.status(), ...outline(agent).slice(-2)]).toEqual([
      'idle',
      'user: Never mind',
      'assistant: A',
    ]);
  });
});

describe("a LangGraph graph's interrupt", () => {
  it("is LangChain's approval, which resumes with its decisions", async () => {
    const { interrupt, answer } = await waiting([graphInterrupt(REQUEST, 'i1'), FINISHED]);
    expect((interrupt as Approval).toolCall()?.id).toBe('c');
    const { forwardedProps, resume } = await answer({ type: 'approve' });
    expect([forwardedProps, resume]).toEqual([
      { command: { resume: { i1: { decisions: [{ type: 'approve' }] } } } },
      undefined,
    ]);
  });

  it('with no id takes a text as JSON, so that "1" stays a text', async () => {
    const { interrupt, answer } = await waiting([graphInterrupt('Which gate?'), FINISHED]);
    expect((interrupt as Question).value).toBe('Which gate?');
    expect((await answer({ type: 'value', value: '1' })).forwardedProps.command.resume).toBe('"1"');
  });

  it('gets no reply when it is ignored, since the graph could take any for a yes', async () => {
    const raised = {
      id: 'i1',
      reason: 'langgraph:interrupt',
      metadata: { langgraph: { raw: 'Delete?' } },
    };
    const { send, bodies } = await waiting([interrupted(raised)]);
    await send('Never mind');
    const [first, next, ...others] = bodies();
    expect([next.resume, next.forwardedProps, others]).toEqual([undefined, {}, []]);
    expect(next.threadId).not.toBe(first.threadId);
  });
});
