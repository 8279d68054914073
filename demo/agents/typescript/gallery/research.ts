// A graph with no agent in it: it plans, sends out researchers that keep their own notes, and reports.
import { AIMessage, HumanMessage, type BaseMessage } from '@langchain/core/messages';
import {
  Annotation,
  END,
  MessagesAnnotation,
  messagesStateReducer,
  Send,
  START,
  StateGraph,
} from '@langchain/langgraph';
import rules from '../../shared/rules/gallery.json' with { type: 'json' };
import specialists from '../../shared/rules/specialists.json' with { type: 'json' };
import { RuleBasedModel } from '../built-in/rule-based-model.js';
import { lookupWeather } from '../tools.js';

const planner = new RuleBasedModel(rules.planner);
const analyst = new RuleBasedModel(specialists['weather-analyst']);
const reporter = new RuleBasedModel(rules.reporter);

const Notes = Annotation.Root({
  notes: Annotation<BaseMessage[]>({ reducer: messagesStateReducer, default: () => [] }),
});
const Research = Annotation.Root({ ...MessagesAnnotation.spec, airports: Annotation<string[]> });

function openCalls({ notes }: typeof Notes.State): NonNullable<AIMessage['tool_calls']> {
  const last = notes.at(-1);
  return (last && AIMessage.isInstance(last) && last.tool_calls) || [];
}

const researcher = new StateGraph(Notes)
  .addNode('think', async ({ notes }) => ({ notes: [await analyst.invoke(notes)] }))
  .addNode('look_up', async (state) => ({
    notes: await Promise.all(openCalls(state).map((call) => lookupWeather.invoke(call))),
  }))
  .addEdge(START, 'think')
  .addConditionalEdges('think', (state) => (openCalls(state).length > 0 ? 'look_up' : END))
  .addEdge('look_up', 'think')
  .compile();

export const research = new StateGraph(Research)
  .addNode('plan', async ({ messages }) => JSON.parse((await planner.invoke(messages)).text))
  .addNode('researcher', researcher)
  .addNode('report', async ({ messages }) => ({ messages: [await reporter.invoke(messages)] }))
  .addEdge(START, 'plan')
  .addConditionalEdges('plan', ({ airports }) =>
    airports.map(
      (code) => new Send('researcher', { notes: [new HumanMessage(`Weather at ${code}`)] }),
    ),
  )
  .addEdge('researcher', 'report')
  .compile();
