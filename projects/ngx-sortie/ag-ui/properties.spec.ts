/** @jest-environment node */
import fc from 'fast-check';
import type { Agent, Approval } from 'ngx-sortie';
import { outline } from 'ngx-sortie/testing';
import { call, eventStream, FINISHED, logOf, result, says, STARTED, text } from './fixtures/canned';
import { openPage } from './fixtures/page';

const child = { subagentRunId: 's' };
const half = (words: string) => [
  STARTED,
  ...text('m', words),
  { type: 'SUBAGENT_STARTED', name: 'worker', ...child },
  ...text('n', words, child).slice(0, 2),
];
const interrupts = [{ id: 'a', reason: 'tool_call', toolCallId: 'c' }];

/** What a server that keeps no log, and uses the same ids in every run, can do with a request. */
const REPLIES = {
  answer: (words: string) => eventStream(logOf(says(words))),
  tool: (words: string) =>
    eventStream(logOf([STARTED, ...call('t', 'find', {}), result('t', words), ...says(words)])),
  pause: (words: string) =>
    eventStream(
      logOf([
        ...call('c', 'publish', { words }),
        { ...FINISHED, outcome: { type: 'interrupt', interrupts } },
      ]),
    ),
  fail: (words: string) => eventStream(logOf([...half(words), { type: 'RUN_ERROR' }])),
  stall: (words: string) => {
    const bytes = new TextEncoder().encode(logOf(half(words)));
    return eventStream(new ReadableStream({ start: (body) => body.enqueue(bytes) }));
  },
  refuse: () => new Response('', { status: 429 }),
  hang: () => new Promise<Response>(() => undefined),
};

const prompts = (agent: Agent) => agent.messages().filter(({ role }) => role === 'user');

const ACTIONS: Record<string, (agent: Agent, words: string) => unknown> = {
  send: (agent, message) => agent.isLoading() || agent.submit({ message }),
  stop: (agent) => agent.stop(),
  retry: (agent) => agent.retry(),
  approve: (agent) => (agent.interrupts()[0] as Approval | undefined)?.approve(),
  editFirst: (agent, words) => prompts(agent)[0] && agent.edit(prompts(agent)[0]!, words),
  editLast: (agent, words) => agent.edit(prompts(agent).at(-1)!, words),
  switchBranch: (agent) => {
    const message = prompts(agent).findLast((each) => each.branch());
    return message && agent.switchBranch(message, 0);
  },
  leaveAndReturn: (agent) => {
    const id = agent.threadId();
    if (id === null) return;
    agent.switchThread(null);
    agent.switchThread(id);
  },
};

const rest = () => new Promise((resolve) => setTimeout(resolve, 3));

it('shows what the server is sent, and the same after a reload, whatever came before', async () => {
  const step = fc.tuple(
    fc.constantFrom('send', ...Object.keys(ACTIONS)),
    fc.constantFrom(...(Object.keys(REPLIES) as (keyof typeof REPLIES)[])),
  );
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 1, maxLength: 8, size: 'max' }),
    async (steps) => {
      let reply: () => Response | Promise<Response> = () => REPLIES.answer('First');
      let sent: { role: string; content: string }[] = [];
      const page = openPage({
        fetch: async (_url, init) => {
          if (init?.method === 'GET') return new Response('', { status: 405 });
          sent = JSON.parse(String(init?.body)).messages;
          return reply();
        },
      });
      const { agent } = page;
      await page.send('Start');
      for (const [index, [action, answer]] of steps.entries()) {
        reply = () => REPLIES[answer](`Reply ${index}`);
        void ACTIONS[action]!(agent, `Message ${index}`);
        await rest();
      }
      agent.stop();
      await rest();
      reply = () => REPLIES.answer('Last');
      await page.send('End');

      const lines = outline(agent);
      expect([lines.at(-1), agent.status(), page.warnings()]).toEqual([
        'assistant: Last',
        'idle',
        [],
      ]);
      expect(sent.filter(({ role }) => role === 'user').map(({ content }) => content)).toEqual(
        prompts(agent).map((message) => message.text()),
      );
      expect(outline((await page.reload()).agent)).toEqual(lines);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 60 });
}, 60_000);
