import { Annotation, MessagesAnnotation, Send, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { createAgent, HumanMessage, summarizationMiddleware, tool } from 'langchain';
import { z } from 'zod';
import plans from '../plans.json' with { type: 'json' };
import { model } from './models.js';
import { asCall, named, worker } from './parts.js';

const child = worker();

/** A dispatch tool written by hand, with the given names. */
function dispatchTool(name: string, agent: string, brief: string) {
  return tool(
    (args, config) =>
      asCall(config.toolCall?.id, async () => {
        const { messages } = await child.invoke({ messages: [new HumanMessage(args[brief]!)] });
        return messages.at(-1)!.text;
      }),
    { ...named(name), schema: z.object({ [agent]: z.string(), [brief]: z.string() }) },
  );
}

function speaker(name: 'cases' | 'closer') {
  return async ({ messages }: typeof MessagesAnnotation.State) => ({
    messages: [await model(name).invoke(name === 'closer' ? 'Close.' : messages)],
  });
}

export const summarizing = createAgent({
  model: model('cases'),
  middleware: [
    summarizationMiddleware({
      model: model('summarizer'),
      trigger: { messages: 5 },
      keep: { messages: 1 },
    }),
  ],
});

export const renamed = createAgent({
  model: model('renamed'),
  tools: [dispatchTool('delegate', 'agent', 'brief')],
});

export const batched = new StateGraph(MessagesAnnotation)
  .addNode('model', speaker('cases'))
  .addNode('tools', new ToolNode([dispatchTool('task', 'subagent_type', 'description')]))
  .addEdge(START, 'model')
  .addConditionalEdges('model', toolsCondition)
  .addEdge('tools', 'model')
  .compile();

const Routed = Annotation.Root({
  ...MessagesAnnotation.spec,
  stages: Annotation<{ node: string; brief?: string }[][]>,
});

export const routed = new StateGraph(Routed)
  .addNode('plan', ({ messages }) => ({
    stages: [[], ...plans[messages.at(-1)!.text as keyof typeof plans]],
  }))
  .addNode('router', ({ stages }) => ({ stages: stages.slice(1) }))
  .addNode('researcher', worker('researcher').graph)
  .addNode('analyst', worker('analyst').graph)
  .addNode('close', speaker('closer'))
  .addEdge(START, 'plan')
  .addEdge('plan', 'router')
  .addConditionalEdges(
    'router',
    ({ stages }) =>
      stages[0]?.map(({ node, brief }) =>
        brief ? new Send(node, { messages: [new HumanMessage(brief)] }) : node,
      ) ?? 'close',
  )
  .addEdge('researcher', 'router')
  .addEdge('analyst', 'router')
  .compile();
