import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { createDeepAgent } from 'deepagents';
import { createAgent, humanInTheLoopMiddleware } from 'langchain';
import { cases } from './cases.js';
import { model } from './models.js';
import { consult, echo, named, publish } from './parts.js';

export const wrapped = new StateGraph(MessagesAnnotation)
  .addNode('agent', cases.graph)
  .addEdge(START, 'agent')
  .compile();

export const pausing = new StateGraph(MessagesAnnotation)
  .addNode('ask', async ({ messages }) => ({ messages: [await model('cases').invoke(messages)] }))
  .addNode('action', new ToolNode([echo]))
  .addEdge(START, 'ask')
  .addEdge('ask', 'action')
  .compile({ interruptBefore: ['action'] });

const failed = new Set<string | undefined>();

export const plain = new StateGraph(MessagesAnnotation)
  .addNode('think', async () => void (await consult.invoke({ question: 'Private prompt.' })))
  .addNode('speak', async ({ messages }) => {
    const { text } = await model('cases').invoke(messages);
    const { id, text: request } = messages.at(-1)!;
    if (request === 'flaky' && !failed.has(id) && failed.add(id)) throw new Error('Overloaded.');
    return { messages: [{ role: 'assistant', content: text }] };
  })
  .addEdge(START, 'think')
  .addEdge('think', 'speak')
  .compile();

export const clerk = createAgent({
  model: model('clerk'),
  tools: [publish],
  middleware: [humanInTheLoopMiddleware({ interruptOn: { publish: true } })],
});

export const foreman = createDeepAgent({
  model: model('foreman'),
  subagents: [{ ...named('clerk'), graphId: 'clerk', url: process.env['LANGGRAPH_API_URL']! }],
});
