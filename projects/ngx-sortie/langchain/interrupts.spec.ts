import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Answer } from 'ngx-sortie';
import { toInterruptData, toResumeValue, type Raised } from './interrupts';

// What the real servers raised in the `approvals` graphs of e2e/ecosystem.
const recorded = readFileSync(join(__dirname, 'fixtures/interrupts.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const named = (name: string) => recorded.filter((each) => each.name === name);
const raise = (fields: Partial<Raised>): Raised => {
  return { id: 'i', value: null, subagentId: undefined, depth: 0, openCalls: [], ...fields };
};

describe.each(named('per-call'))('a per-call approval from $language', (fields) => {
  const { name, args, tool_call_id: id } = fields.value;
  const twin = { id: 'twin', name, args };
  const raised = raise({ ...fields, openCalls: [twin, { id, name, args }] });

  it("stands on its own call, with its decisions and the tool's schema", () => {
    expect(toInterruptData(raised)).toMatchObject([
      {
        kind: 'approval',
        name: 'file_plan',
        value: args,
        toolCallId: id,
        description: undefined,
        decisions: ['approve', 'edit', 'reject', 'respond'],
        argsSchema: { properties: { altitude: { type: 'integer' } } },
      },
    ]);
  });

  it.each<[Answer, unknown]>([
    [{ type: 'approve' }, { type: 'approve' }],
    [
      { type: 'edit', args: { altitude: 1 } },
      { type: 'edit', edited_action: { name, args: { altitude: 1 } } },
    ],
    [
      { type: 'reject', reason: 'No' },
      { type: 'reject', message: 'No' },
    ],
  ])('takes %j as one bare decision', (answer, value) => {
    expect(toResumeValue(raised, [answer])).toEqual(value);
  });

  it('offers only what a schema of one decision allows', () => {
    const responseSchema = { properties: { type: { const: 'approve' } } };
    expect(toInterruptData({ ...raised, responseSchema })[0]?.decisions).toEqual(['approve']);
  });
});

describe.each(named('inbox'))('an Agent Inbox request from $language', (fields) => {
  it('is an approval with the decisions that it allows', () => {
    const [request] = fields.value;
    const value = { ...request, config: { ...request.config, allow_edit: false } };
    expect(toInterruptData(raise({ value }))).toMatchObject([
      {
        kind: 'approval',
        name: 'send_notice',
        value: request.action_request.args,
        decisions: ['approve', 'reject', 'respond'],
      },
    ]);
  });

  it.each<[Answer, string, unknown]>([
    [{ type: 'approve' }, 'accept', null],
    [{ type: 'reject' }, 'ignore', null],
    [{ type: 'respond', message: 'Later' }, 'response', 'Later'],
    [{ type: 'edit', args: { to: 'all' } }, 'edit', { action: 'send_notice', args: { to: 'all' } }],
  ])('takes %j as a list of responses', (answer, type, args) => {
    expect(toResumeValue(raise(fields), [answer])).toEqual([{ type, args }]);
  });
});

it.each(named('confirm'))('a question from $language keeps its response schema', (fields) => {
  expect(toInterruptData(raise(fields))).toMatchObject([
    { kind: 'question', value: 'Order fuel?', responseSchema: { type: 'boolean' } },
  ]);
  expect(toResumeValue(raise(fields), [{ type: 'value', value: false }])).toBe(false);
});

it.each([
  ['actionRequests', { reviewConfigs: [{ actionName: 'a', argsSchema: {} }] }, 'editedAction'],
  ['action_requests', { review_configs: [{ action_name: 'a', args_schema: {} }] }, 'edited_action'],
])('a batch of %s is answered in its own spelling', (key, reviews, editKey) => {
  const raised = raise({ value: { [key]: [{ name: 'a' }, { name: 'b' }], ...reviews } });
  expect(toInterruptData(raised).map(({ id, argsSchema }) => [id, argsSchema])).toEqual([
    ['i:0', {}],
    ['i:1', undefined],
  ]);
  expect(toResumeValue(raised, [{ type: 'edit', args: 1 }, { type: 'approve' }])).toEqual({
    decisions: [{ type: 'edit', [editKey]: { name: 'a', args: 1 } }, { type: 'approve' }],
  });
});

it.each([[[]], [[null]], [['A', 'B']], [{ action_request: { action: 'a' } }], [{ type: 'x' }]])(
  'anything else, such as %j, is a question',
  (value) => {
    expect(toInterruptData(raise({ value }))).toMatchObject([{ kind: 'question', value }]);
  },
);
