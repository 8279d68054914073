// Agents that share one conversation, and hand it to each other.
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { StructuredTool } from '@langchain/core/tools';
import { END, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import rules from '../../shared/rules/gallery.json' with { type: 'json' };
import { RuleBasedModel } from '../built-in/rule-based-model.js';
import type { Rule } from '../built-in/rules.js';
import { lookupRunwayLength, lookupWeather } from '../tools.js';

interface Member {
  rules: Rule[];
  tools: StructuredTool[];
}

const PREFIX = 'transfer_to_';

/** A tool that ends its agent's turn. The graph reads from its name who is next. */
function handoff(to: string): StructuredTool {
  return tool(() => `Transferred to ${to}.`, {
    name: PREFIX + to,
    description: `Hands the conversation to ${to}.`,
    schema: z.object({}),
    returnDirect: true,
  });
}

function nextSpeaker({ messages }: { messages: BaseMessage[] }): string {
  const name = messages.at(-1)?.name ?? '';
  return name.startsWith(PREFIX) ? name.slice(PREFIX.length) : END;
}

/** Each turn begins with whoever spoke last, or else with the first member. */
function team(members: Record<string, Member>): object {
  const names = Object.keys(members);
  const graph = new StateGraph(MessagesAnnotation).addNode(
    Object.fromEntries(
      Object.entries(members).map(([name, { rules, tools }]) => [
        name,
        createAgent({ name, model: new RuleBasedModel(rules), tools }).graph,
      ]),
    ),
  );
  for (const name of names) graph.addConditionalEdges(name, nextSpeaker, [...names, END]);
  graph.addConditionalEdges(
    START,
    ({ messages }) => messages.findLast(AIMessage.isInstance)?.name ?? names.slice(0, 1),
    names,
  );
  return graph.compile();
}

export const supervisor = team({
  supervisor: { rules: rules.team, tools: [handoff('surveyor'), handoff('forecaster')] },
  surveyor: { rules: rules.team, tools: [lookupRunwayLength, handoff('supervisor')] },
  forecaster: { rules: rules.team, tools: [lookupWeather, handoff('supervisor')] },
});

export const swarm = team({
  ground: { rules: rules.ground, tools: [handoff('tower')] },
  tower: { rules: rules.tower, tools: [handoff('ground')] },
});
