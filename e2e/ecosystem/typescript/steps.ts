// Graphs with no subgraph, whose nodes call the model themselves.
import { randomUUID } from 'node:crypto';
import { AIMessage } from '@langchain/core/messages';
import { Annotation, END, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { z } from 'zod';
import { ask, asRole, gpt } from './models.js';
import { lookUp } from './tools.js';

type State = typeof MessagesAnnotation.State;

const grader = gpt.withStructuredOutput(z.object({ relevant: z.boolean(), reason: z.string() }));
const planWriter = gpt.withStructuredOutput(z.object({ steps: z.array(z.string()) }));

const answer = async ({ messages }: State) => ({ messages: [await ask('answerer', messages)] });

async function grade({ messages }: State) {
  const { relevant } = await grader.invoke(asRole('grader', messages));
  return relevant ? 'answer' : END;
}

export const rag = new StateGraph(MessagesAnnotation)
  .addNode('decide', async ({ messages }) => ({
    messages: [await gpt.bindTools([lookUp]).invoke(asRole('retriever', messages))],
  }))
  .addNode('retrieve', new ToolNode([lookUp]))
  .addNode('answer', answer)
  .addEdge(START, 'decide')
  .addEdge('decide', 'retrieve')
  .addConditionalEdges('retrieve', grade, ['answer', END])
  .compile();

const PlannerState = Annotation.Root({
  ...MessagesAnnotation.spec,
  steps: Annotation<string[]>,
  outline: Annotation<string>,
});

export const planner = new StateGraph(PlannerState)
  .addNode('plan', ({ messages }) => planWriter.invoke(asRole('planner', messages)))
  .addNode('draft', async ({ messages }) => ({ outline: (await ask('drafter', messages)).text }))
  .addNode('answer', answer)
  .addEdge(START, 'plan')
  .addEdge('plan', 'draft')
  .addEdge('draft', 'answer')
  .compile();

export const hidden = new StateGraph(MessagesAnnotation)
  .addNode('muse', async ({ messages }) => {
    await gpt.invoke(asRole('drafter', messages), { tags: ['nostream'] });
    return {};
  })
  .addNode('remind', () => ({
    messages: [
      new AIMessage({
        content: 'INTERNAL reminder: be brief.',
        id: `do-not-render-${randomUUID()}`,
      }),
    ],
  }))
  .addNode('answer', answer)
  .addEdge(START, 'muse')
  .addEdge('muse', 'remind')
  .addEdge('remind', 'answer')
  .compile();

export const otherRoot = new StateGraph(Annotation.Root({ chat: MessagesAnnotation.spec.messages }))
  .addNode('respond', async ({ chat }) => ({ chat: [await ask('answerer', chat)] }))
  .addEdge(START, 'respond')
  .compile();

export const customBlock = new StateGraph(MessagesAnnotation)
  .addNode('print_strip', () => {
    const content = [
      { type: 'text', text: 'Before the block.' },
      { type: 'flight_strip', callsign: 'N123AB' },
      { type: 'text', text: 'After the block.' },
    ];
    return { messages: [new AIMessage({ content })] };
  })
  .addEdge(START, 'print_strip')
  .compile();
