import type { Agent, AgentStatus, Approval } from 'ngx-sortie';
import { outline } from '../outline';
import { assertEqual, type Trial } from './trial';

/** What a backend may be unable to do. */
export type ConformanceFeature =
  'tools' | 'subagents' | 'nesting' | 'approvals' | 'stop' | 'restore' | 'rejoin';

export interface Scenario {
  readonly name: string;
  readonly needs: readonly ConformanceFeature[];
  run(trial: Trial): Promise<void>;
}

const HELLO = ['user: say hello', 'assistant: Hello from the agent, with a café and a 🛫.'];
const lookup = (key: string): string => `lookup({"key":"${key}"}) complete: value of ${key}`;
const publish = (key: string, end: string): string => `publish({"key":"${key}"}) ${end}`;
const card = (header: string, ...lines: string[]): string[] => [
  `@${header}`,
  ...lines.map((line) => `  ${line}`),
];
const QUICK = card('worker complete', lookup('quick'), 'assistant: Quick done.');
const TWO = [
  'user: dispatch two',
  'assistant: Dispatching.',
  ...card('worker complete', lookup('slow'), 'assistant: Slow done.'),
  ...QUICK,
  'assistant: Both reported.',
];
const HALF_WAY = 'assistant: Half way there';

function assertShows(agent: Agent, lines: string[], status: AgentStatus = 'idle'): void {
  assertEqual('The error', agent.error(), null);
  assertEqual('The transcript', outline(agent), lines);
  assertEqual('The status', agent.status(), status);
}

function onlyApproval(agent: Agent): Approval {
  const found = agent.interrupts().map(({ kind, name }) => `${kind} of ${name}`);
  assertEqual('The list of interrupts', found, ['approval of publish']);
  return agent.interrupts()[0] as Approval;
}

async function approveChild(trial: Trial, agent: Agent): Promise<void> {
  const prompt = 'user: dispatch an asker';
  const waiting = card('worker suspended', publish('child', 'suspended'));
  assertShows(agent, [prompt, ...waiting], 'suspended');
  const approval = onlyApproval(agent);
  const asker = approval.subagent();
  approval.approve();
  const published = publish('child', 'complete: published child');
  const done = card('worker complete', published, 'assistant: Gated done.');
  assertShows(await trial.settle(agent), [prompt, ...done, 'assistant: Asker reported.']);
  assertEqual('The status of the card that asked', asker?.status(), 'complete');
}

async function startLaggard(trial: Trial): Promise<Agent> {
  const agent = trial.open();
  void agent.submit({ message: 'dispatch a laggard' });
  await trial.until(agent, "the child's text", () => outline(agent).includes(`  ${HALF_WAY}`));
  assertShows(agent, ['user: dispatch a laggard', ...card('worker running', HALF_WAY)], 'running');
  return agent;
}

export const SCENARIOS: readonly Scenario[] = [
  {
    name: 'shows each message once, over two turns of one thread',
    needs: [],
    async run(trial) {
      const agent = await trial.run('say hello');
      const threadId = agent.threadId();
      assertEqual("The type of the thread's id", typeof threadId, 'string');
      void agent.submit({ message: 'say hello' });
      assertShows(await trial.settle(agent), [...HELLO, ...HELLO]);
      assertEqual("The thread's id", agent.threadId(), threadId);
    },
  },
  {
    name: "reports a failed run, and keeps the user's message",
    needs: [],
    async run(trial) {
      const agent = await trial.run('break down');
      assertEqual('The status', agent.status(), 'error');
      assertEqual('The transcript', outline(agent), ['user: break down']);
    },
  },
  {
    name: 'pairs a tool call with its result',
    needs: ['tools'],
    async run(trial) {
      const lines = ['assistant: Looking.', lookup('root'), 'assistant: Found.'];
      assertShows(await trial.run('use a tool'), ['user: use a tool', ...lines]);
    },
  },
  {
    name: 'gives parallel subagents of one name a card each, in dispatch order',
    needs: ['tools', 'subagents'],
    async run(trial) {
      const agent = await trial.run('dispatch two');
      assertShows(agent, TWO);
      const results = [...agent.subagents().values()].map((each) => each.result());
      assertEqual('The list of results', results, ['Slow done.', 'Quick done.']);
    },
  },
  {
    name: "nests a subagent's subagent in its card",
    needs: ['tools', 'subagents', 'nesting'],
    async run(trial) {
      const lead = card('lead complete', ...QUICK, 'assistant: Delegated.');
      const agent = await trial.run('dispatch a lead');
      assertShows(agent, ['user: dispatch a lead', ...lead, 'assistant: Led.']);
    },
  },
  {
    name: 'runs a tool once it is approved',
    needs: ['tools', 'approvals'],
    async run(trial) {
      const agent = await trial.run('ask first');
      assertShows(agent, ['user: ask first', publish('root', 'suspended')], 'suspended');
      onlyApproval(agent).approve();
      const lines = [publish('root', 'complete: published root'), 'assistant: Decided.'];
      assertShows(await trial.settle(agent), ['user: ask first', ...lines]);
    },
  },
  {
    name: 'goes on without a tool that is rejected',
    needs: ['tools', 'approvals'],
    async run(trial) {
      const agent = await trial.run('ask first');
      onlyApproval(agent).reject('Not today');
      const lines = outline(await trial.settle(agent));
      assertEqual('Whether the tool ran', lines.join().includes('published root'), false);
      assertEqual('The ending', [lines.at(-1), agent.status()], ['assistant: Decided.', 'idle']);
    },
  },
  {
    name: "resumes a subagent's approval in the same card",
    needs: ['tools', 'subagents', 'approvals'],
    run: async (trial) => approveChild(trial, await trial.run('dispatch an asker')),
  },
  {
    name: 'keeps what was written on a stop, and takes the next message',
    needs: ['subagents', 'stop'],
    async run(trial) {
      const agent = await startLaggard(trial);
      agent.stop();
      void agent.submit({ message: 'say hello' });
      const stopped = ['user: dispatch a laggard', ...card('worker stopped', HALF_WAY)];
      assertShows(await trial.settle(agent), [...stopped, ...HELLO]);
    },
  },
  {
    name: 'restores a thread with its subagents',
    needs: ['tools', 'subagents', 'restore'],
    run: async (trial) => assertShows(await trial.reload(await trial.run('dispatch two')), TWO),
  },
  {
    name: "restores a subagent's approval, and resumes it",
    needs: ['tools', 'subagents', 'approvals', 'restore'],
    run: async (trial) =>
      approveChild(trial, await trial.reload(await trial.run('dispatch an asker'))),
  },
  {
    name: 'rejoins a run without doubling its text',
    needs: ['tools', 'subagents', 'restore', 'rejoin'],
    async run(trial) {
      const agent = await trial.reload(await startLaggard(trial));
      const done = card('worker complete', HALF_WAY, lookup('long'), 'assistant: Long done.');
      assertShows(agent, ['user: dispatch a laggard', ...done, 'assistant: Laggard reported.']);
    },
  },
];
