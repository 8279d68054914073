import { setTimeout as sleep } from 'node:timers/promises';
import { Annotation, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { createAgent, HumanMessage, tool } from 'langchain';
import { z } from 'zod';
import { named } from './parts.js';
import { ScriptedModel, taskCall } from './scripted-model.js';

const PAUSE_MS = 600;

const Counts = Annotation.Root({
  ...MessagesAnnotation.spec,
  items: Annotation<string[]>({ reducer: (old, added) => [...old, ...added], default: () => [] }),
  total: Annotation<number>({ reducer: (old, added) => old + added, default: () => 0 }),
});

const counter = new ScriptedModel(() => ['Counted.']);

export const reducers = new StateGraph(Counts)
  .addNode('first', () => ({ items: ['a', 'b'], total: 5 }))
  .addNode('second', () => sleep(PAUSE_MS, { items: ['c'], total: 1 }))
  .addNode('answer', async ({ messages }) => {
    await sleep(PAUSE_MS);
    return { messages: [await counter.invoke(messages)] };
  })
  .addEdge(START, 'first')
  .addEdge('first', 'second')
  .addEdge('second', 'answer')
  .compile();

// Deep Agents' own `task` would copy the child's keys to the root.
const task = tool(
  async ({ description }) => {
    const { messages } = await reducers.invoke({ messages: [new HumanMessage(description)] });
    return messages.at(-1)!.text;
  },
  { ...named('task'), schema: z.object({ subagent_type: z.string(), description: z.string() }) },
);

export const reducersChild = createAgent({
  model: new ScriptedModel((_, step) =>
    step ? ['All done.'] : ['Starting.', taskCall('counter', 'Count the items.')],
  ),
  tools: [task],
  // A server returns only those of this child's keys that the root has too.
  stateSchema: z.object({ items: z.array(z.string()).default([]) }),
});
