import { interrupt, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { z } from 'zod';
import { ScriptedModel } from './scripted-model.js';

const Context = z.object({ airline: z.string() });

export const contextual = new StateGraph(MessagesAnnotation, Context)
  .addNode('answer', async ({ messages }, { context, configurable, metadata }) => {
    // LangGraph checks a context only when there is one.
    const { airline } = Context.parse(context ?? {});
    if (messages.at(-1)!.text === 'ask') interrupt('Go on?');
    const line = JSON.stringify({
      airline,
      desk: configurable?.['desk'],
      shift: metadata?.['shift'],
    });
    return { messages: [await new ScriptedModel(() => [line]).invoke(messages)] };
  })
  .addEdge(START, 'answer')
  .compile();
