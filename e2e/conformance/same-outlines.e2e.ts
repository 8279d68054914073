import { expect, test } from '@playwright/test';
import type { Agent, Transcript } from 'ngx-sortie';
import { scenarios } from '../graphs/scenarios.js';
import { outline, withTrials } from './headless.js';

/** Those that the two wires tell most differently. `ALL_SCENARIOS=1` runs every one. */
const QUICK = [
  'tool-graph',
  'parallel-approvals',
  'changed-id',
  'summarizing',
  'batched',
  'routed-parallel',
];

const tidy = (line: string) =>
  line.replace(/[0-9a-f-]{36}|call_\w{8}\b|\d{4}-\d\d-\d\dT[\w:.+]+/g, '…');

function results(transcript: Transcript): unknown[] {
  const cards = [...transcript.subagents().values()].filter((card) => !card.isBackground);
  return cards.map((card) => [card.description(), card.result(), results(card)]);
}

const describeAgent = (agent: Agent) => ({
  lines: outline(agent).map(tidy),
  results: results(agent),
  status: agent.status(),
  usage: agent.usage(),
  error: agent.error()?.message,
  state: Object.keys(agent.state()).sort(),
  interrupts: agent
    .interrupts()
    .map((each) => [each.kind, each.name, each.subagent()?.name, each.toolCall()?.name]),
});

/** Answers the first card that waits. Which one asked first is up to chance. */
function answer(agent: Agent) {
  const card = [...agent.subagents().values()].find((each) => each.status() === 'suspended');
  for (const interrupt of agent.interrupts()) {
    const asker = interrupt.subagent();
    if (asker && asker !== card && agent.subagents().has(asker.id)) continue;
    if (interrupt.kind === 'approval') interrupt.approve();
    else interrupt.answer('yes');
  }
}

for (const name of process.env['ALL_SCENARIOS'] ? Object.keys(scenarios) : QUICK) {
  test(`both wires show the same for ${name} @server`, async () => {
    test.skip(name === 'index-zero', 'On the thread stream, both servers lose these calls.');
    const { assistantId, turns } = scenarios[name]!;
    const config = {
      assistantId,
      subagentTools: { delegate: { nameArg: 'agent', descriptionArg: 'brief' } },
      subagentNodes: assistantId === 'routed' ? ['researcher', 'analyst'] : [],
    };
    await withTrials([config, { ...config, protocol: 'thread' }], async (run, thread) => {
      const [expected, actual] = [run.open(), thread.open()];
      for (const turn of turns) {
        for (const agent of [expected, actual]) {
          if (typeof turn === 'string') void agent.submit({ message: turn });
          else answer(agent);
        }
        await Promise.all([run.settle(expected), thread.settle(actual)]);
        expect(describeAgent(actual)).toEqual(describeAgent(expected));
      }
      thread.assertNoWarnings();
    });
  });
}
