// Agents that share one conversation and hand it to each other.
import type { StructuredToolInterface } from '@langchain/core/tools';
import { createReactAgent } from '@langchain/langgraph/prebuilt';
import { createSupervisor } from '@langchain/langgraph-supervisor';
import { createHandoffTool, createSwarm } from '@langchain/langgraph-swarm';
import { gpt, role } from './models.js';
import { add, lookUp } from './tools.js';

// Both packages are typed for the graphs of createReactAgent.
const member = (name: string, tool: StructuredToolInterface) =>
  createReactAgent({ llm: gpt, tools: [tool], name, prompt: role(name) });

export const supervisor = createSupervisor({
  agents: [member('surveyor', lookUp), member('clerk', add)],
  llm: gpt,
  prompt: role('lead'),
}).compile();

export const swarm = createSwarm({
  agents: [
    member('sales', createHandoffTool({ agentName: 'support' })),
    member('support', createHandoffTool({ agentName: 'sales' })),
  ],
  defaultActiveAgent: 'sales',
}).compile();
