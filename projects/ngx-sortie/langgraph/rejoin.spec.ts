/** @jest-environment node */
import fc from 'fast-check';
import type { Agent } from 'ngx-sortie';
import { outline } from 'ngx-sortie/testing';
import { LANGUAGES, RecordedServer, recording, type Recorded } from './fixtures/recorded-server';
import { connect, loadAll, takeTurn, until } from './fixtures/replay';

const NAMES = [
  'four-cards',
  'same-description',
  'failure',
  'deep-approval',
  'parallel-approvals',
  'reused-id',
  'changed-id',
  'blocks',
  'router-tokens',
  'tool-graph',
  'batched',
  'one',
];

const stateOf = (agent: Agent) => ({
  // The user's words are the test's own until a stored state brings the recorded ones.
  lines: outline(agent).map((line) => line.replace(/^user: .*/, 'user')),
  status: agent.status(),
  error: agent.error()?.message,
  // A key that nothing wrote is known only from a stored state.
  state: Object.entries(agent.state()).filter(([, value]) => Object.keys(value ?? {}).length > 0),
  interrupts: agent
    .interrupts()
    .map((each) => [each.id, each.subagent()?.name, each.toolCall()?.id]),
});

/** Plays every run but the last, which is the one that gets cut. */
async function playUpToLast(runs: Recorded[][]) {
  const server = new RecordedServer(runs);
  const page = connect(server);
  for (let turn = 1; turn < runs.length; turn++) await takeTurn(page.agent);
  return { server, ...page };
}

async function uncut(runs: Recorded[][], hasLinks = true) {
  const { agent, server } = await playUpToLast(runs);
  server.hasLinks = hasLinks;
  await takeTurn(agent);
  return stateOf(agent);
}

describe.each(LANGUAGES)('a run of the %s server', (language) => {
  const threads = NAMES.flatMap((name) => {
    const runs = recording(language, name);
    return runs.map((_, index) => ({ name, runs: runs.slice(0, index + 1) }));
  });
  const anyThread = fc.nat(threads.length - 1);

  it('ends the same when its stream is cut anywhere, and again after each rejoin', async () => {
    const cut = fc.record({ after: fc.nat(1000), isClean: fc.boolean() });
    const property = fc.asyncProperty(
      anyThread,
      fc.array(cut, { minLength: 1, maxLength: 3 }),
      fc.integer({ min: 200, max: 5000 }),
      fc.boolean(),
      async (index, cuts, chunkSize, hasLinks) => {
        const { name, runs } = threads[index]!;
        // With no tasks, only a cut run looks up which of a failed child's calls threw.
        fc.pre(hasLinks || name !== 'failure');
        const { server, agent, warnings } = await playUpToLast(runs);
        Object.assign(server, { chunkSize, hasLinks });
        server.cuts = cuts.map(({ after, isClean }, count) => ({
          isClean,
          isBetweenEvents: count === 0 && after % 2 === 0,
          after: after % Math.ceil(runs.at(-1)!.length / (count + 1)),
        }));
        await takeTurn(agent);
        await loadAll(agent);
        expect(stateOf(agent)).toEqual(await uncut(runs, hasLinks));
        expect([server.created.length, warnings]).toEqual([runs.length, []]);
      },
    );
    await fc.assert(property, { seed: 2027, numRuns: 100 });
  }, 60_000);

  it('ends the same when the page is reloaded at any event', async () => {
    const property = fc.asyncProperty(anyThread, fc.nat(1000), async (index, at) => {
      const { runs } = threads[index]!;
      const before = await playUpToLast(runs);
      const { server } = before;
      server.progress = at % runs.at(-1)!.length;
      void takeTurn(before.agent);
      await until(() => server.created.length === runs.length);
      const threadId = before.agent.threadId();
      before.injector.destroy();

      const { agent, warnings } = connect(server, threadId);
      await until(() => agent.status() !== 'restoring');
      server.release();
      await until(() => !agent.isLoading());
      await loadAll(agent);
      expect(stateOf(agent)).toEqual(await uncut(runs));
      expect([server.created.length, warnings]).toEqual([runs.length, []]);
    });
    await fc.assert(property, { seed: 2027, numRuns: 100 });
  }, 60_000);
});
