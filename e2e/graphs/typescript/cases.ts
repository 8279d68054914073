import { randomUUID } from 'node:crypto';
import { interrupt } from '@langchain/langgraph';
import { createDeepAgent } from 'deepagents';
import { AIMessage, type BaseMessage, createMiddleware, ToolMessage } from 'langchain';
import rules from '../rules.json' with { type: 'json' };
import { BlocksModel, IndexZeroModel, model, quietModel, SlowModel } from './models.js';
import { asCall, askOddly, consult, echo, named, publish, workerTools } from './parts.js';

const models = new Map([
  ['no-streaming', quietModel('cases')],
  ['index-zero', new IndexZeroModel(rules.cases)],
  ['blocks', new BlocksModel(rules.cases)],
  ['slow-text', new SlowModel(rules.cases)],
]);

const scenario = (messages: BaseMessage[]) =>
  messages.findLast(({ type }) => type === 'human')!.text;

const quirks = createMiddleware({
  name: 'quirks',
  beforeAgent({ messages }) {
    if (scenario(messages) === 'loose-interrupt') interrupt({ question: 'Go on?' });
    if (scenario(messages) !== 'patched-as-success') return;
    return {
      messages: messages
        .filter(ToolMessage.isInstance)
        .map(
          ({ id, name, content, tool_call_id }) =>
            new ToolMessage({ id, name, content, tool_call_id, status: 'success' }),
        ),
    };
  },
  async wrapModelCall(request, handler) {
    const name = scenario(request.messages);
    if (name === 'router-tokens') await model('aside').invoke(request.messages);
    const reply = await handler({ ...request, model: models.get(name) ?? request.model });
    return name === 'changed-id'
      ? new AIMessage({ id: randomUUID(), content: reply.content })
      : reply;
  },
  wrapToolCall({ toolCall, ...request }, handler) {
    const args = { ...toolCall.args };
    if (toolCall.id === 'call_wrapped') {
      args['description'] = `Context. ${args['description']} Be brief.`;
    }
    if (toolCall.id === 'call_replaced') args['description'] = 'See to bravo, please.';
    return asCall(toolCall.id, () => handler({ ...request, toolCall: { ...toolCall, args } }));
  },
});

const clerk = {
  ...named('clerk'),
  model: model('clerk'),
  tools: [echo, publish],
  interruptOn: { publish: true },
};

const boss = (name: 'manager' | 'supervisor', report: any) => ({
  ...named(name),
  runnable: createDeepAgent({ name, model: model(name), subagents: [report] }),
});

export const cases = createDeepAgent({
  name: 'cases',
  model: model('cases'),
  tools: [echo, publish, askOddly, consult],
  interruptOn: { publish: { allowedDecisions: ['approve', 'reject'] } },
  middleware: [quirks],
  subagents: [
    { ...named('worker'), model: model('worker'), tools: workerTools },
    { ...named('quiet'), model: quietModel('worker'), tools: workerTools },
    { ...named('counter'), model: new SlowModel(rules.counter) },
    { ...named('twin'), model: model('twin'), mode: 'fork' },
    clerk,
    boss('manager', boss('supervisor', clerk)),
  ],
});
