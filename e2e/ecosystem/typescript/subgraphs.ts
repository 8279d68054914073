// The ways to run a graph that has a message list of its own.
import { HumanMessage, type AIMessage, type BaseMessage } from '@langchain/core/messages';
import {
  Annotation,
  MessagesAnnotation,
  messagesStateReducer,
  Send,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { ask, asRole, gpt, role } from './models.js';
import { lookUp } from './tools.js';

const Findings = Annotation.Root({
  findings: Annotation<string[]>({ reducer: (all, more) => [...all, ...more], default: () => [] }),
});
const ResearchState = Annotation.Root({
  ...Findings.spec,
  topic: Annotation<string>,
  notes: Annotation<BaseMessage[]>({ reducer: messagesStateReducer, default: () => [] }),
});
const RootState = Annotation.Root({
  ...MessagesAnnotation.spec,
  ...Findings.spec,
  topic: Annotation<string>,
});
type Root = typeof RootState.State;

const toolNode = new ToolNode<BaseMessage[]>([lookUp]);

function researchGraph(output: typeof Findings) {
  return (
    new StateGraph({ stateSchema: ResearchState, output })
      .addNode('open_notes', ({ topic }) => ({ notes: [new HumanMessage(topic)] }))
      .addNode('think', async ({ notes }) => ({
        notes: [await gpt.bindTools([lookUp]).invoke(asRole('researcher', notes))],
      }))
      // This ToolNode has no option for another key, so it is given the bare list.
      .addNode('tools', async ({ notes }) => ({ notes: await toolNode.invoke(notes) }))
      .addNode('conclude', ({ notes }) => ({ findings: [notes.at(-1)!.text] }))
      .addEdge(START, 'open_notes')
      .addEdge('open_notes', 'think')
      .addConditionalEdges('think', ({ notes }) =>
        (notes.at(-1) as AIMessage).tool_calls?.length ? 'tools' : 'conclude',
      )
      .addEdge('tools', 'think')
      .compile()
  );
}

const researcher = researchGraph(ResearchState as unknown as typeof Findings);
const findingsResearcher = researchGraph(Findings);

/** The question goes along, so that a slow conversation has slow children. */
const brief = (field: string, { messages }: Root) => ({
  topic: `${field} is the field. ${messages.at(-1)!.text}`,
});

const answer = async ({ messages }: Root) => ({ messages: [await ask('answerer', messages)] });

export const ownKey = new StateGraph(RootState)
  .addNode('assign', (state) => brief('KASE', state))
  .addNode('research', researcher)
  .addNode('answer', answer)
  .addEdge(START, 'assign')
  .addEdge('assign', 'research')
  .addEdge('research', 'answer')
  .compile();

// Parallel children may only return keys that have a reducer, so these have an output schema.
export const fanOut = new StateGraph(RootState)
  .addNode('research', findingsResearcher)
  .addNode('summarize', answer)
  .addConditionalEdges(START, (state) =>
    ['KASE', 'KDEN', 'KSFO'].map((field) => new Send('research', brief(field, state))),
  )
  .addEdge('research', 'summarize')
  .compile();

export const nestedCall = new StateGraph(RootState)
  .addNode('investigate', async (state) => {
    const first = await researcher.invoke(brief('KASE', state));
    const second = await findingsResearcher.invoke(brief('KDEN', state));
    return { findings: [...first.findings, ...second.findings] };
  })
  .addNode('answer', answer)
  .addEdge(START, 'investigate')
  .addEdge('investigate', 'answer')
  .compile();

const expert = createAgent({
  model: gpt,
  tools: [lookUp],
  name: 'expert',
  systemPrompt: role('researcher'),
});

const askExpert = tool(
  async ({ question }) => {
    const { messages } = await expert.invoke({ messages: [new HumanMessage(question)] });
    return messages.at(-1)!.text;
  },
  {
    name: 'ask_expert',
    description: 'Ask the airfield expert.',
    schema: z.object({ question: z.string() }),
  },
);

export const agentTool = createAgent({
  model: gpt,
  tools: [askExpert],
  systemPrompt: role('consulter'),
});
