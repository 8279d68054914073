// Patterns from LangGraph's guides, written by hand.
import {
  Annotation,
  Command,
  END,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
  task,
} from '@langchain/langgraph';
import { createAgent, HumanMessage } from 'langchain';
import { echo } from './parts.js';
import { ScriptedModel } from './scripted-model.js';

const say = (text: string) => new ScriptedModel(() => [text]).invoke('Speak.');
const close = async () => ({ messages: [await say('All done.')] });

export const reflection = new StateGraph(MessagesAnnotation)
  .addNode('write', async ({ messages }) => ({
    messages: [await say(messages.length > 1 ? 'Second draft.' : 'First draft.')],
  }))
  .addNode('critique', async () => ({
    messages: [new HumanMessage((await say('Make it shorter.')).text)],
  }))
  .addEdge(START, 'write')
  .addConditionalEdges('write', ({ messages }) => (messages.length > 2 ? END : 'critique'))
  .addEdge('critique', 'write')
  .compile();

const member = createAgent({
  model: new ScriptedModel((_, step) =>
    step ? ['Alpha is open.'] : ['', { name: 'echo', args: { text: 'alpha' } }],
  ),
  tools: [echo],
});

export const team = new StateGraph(MessagesAnnotation)
  .addNode(
    'route',
    async ({ messages }) => {
      const goto = messages.length > 1 ? 'close' : 'scout';
      await say(`{"next": "${goto}"}`);
      return new Command({ goto });
    },
    { ends: ['scout', 'close'] },
  )
  .addNode(
    'scout',
    async (state) => {
      const content = (await member.invoke(state)).messages.at(-1)!.text;
      const messages = [new HumanMessage({ content, name: 'scout' })];
      return new Command({ update: { messages }, goto: 'route' });
    },
    { ends: ['route'] },
  )
  .addNode('close', close)
  .addEdge(START, 'route')
  .compile();

const Digests = Annotation.Root({
  ...MessagesAnnotation.spec,
  digests: Annotation<string[]>({ reducer: (old, added) => [...old, ...added], default: () => [] }),
});

const condense = task('condense', async (word: string) => (await say(`A digest of ${word}.`)).text);

export const mapReduce = new StateGraph(Digests)
  .addNode('digest', async ({ word }: any) => ({ digests: [await condense(word)] }))
  .addNode('close', close)
  .addConditionalEdges(START, () => ['alpha', 'bravo'].map((word) => new Send('digest', { word })))
  .addEdge('digest', 'close')
  .compile();
