import fc from 'fast-check';
import type { Agent, Approval } from 'ngx-sortie';
import { texts } from '../fixtures/scripted';
import { pass, SharedServer } from '../fixtures/shared-server';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const approvals = (agent: Agent) => agent.interrupts() as Approval[];

async function twoTabs(options = {}) {
  const server = new SharedServer();
  const [a, b] = [server.open(options).agent, server.open(options).agent];
  await pass();
  void a.submit({ message: 'Go' });
  await pass();
  return { server, a, b };
}

describe('two tabs on one thread', () => {
  it('follow one run, and queue behind it', async () => {
    const { server, b } = await twoTabs();
    expect([texts(b), b.status()]).toEqual([['Go'], 'running']);
    void b.submit({ message: 'Next' });
    server.finish();
    await pass();
    expect(server.texts).toEqual(['Go', 'Next']);
  });

  it('answer an approval once, and tell the slower one', async () => {
    const { server, a, b } = await twoTabs();
    server.finish([{ id: 'file' }]);
    approvals(a)[0]!.approve();
    approvals(b)[0]!.reject();
    await pass();
    server.finish();
    await pass();
    expect(server.answers).toEqual(['file: approve']);
    expect([a.notice(), b.notice()?.code]).toEqual([null, 'already-answered']);
  });

  it('run a browser tool in one of them', async () => {
    const execute = jest.fn(() => 'noon');
    const { server } = await twoTabs({ browserTools: [{ name: 'clock', execute }] });
    server.finish([{ id: 'call', kind: 'tool', name: 'clock' }]);
    await pass();
    server.finish();
    await pass();
    expect([execute.mock.calls.length, server.answers]).toEqual([1, ['call: value']]);
  });

  it('deliver all that is typed once and in order, or keep it on the page', async () => {
    const acts = ['type', 'type', 'answer', 'stop', 'reload', 'retry'] as const;
    const events = ['finish', 'finish', 'ask', 'cut', 'mend', 'lose'] as const;
    const anyStep = fc.tuple(
      fc.constantFrom(...acts, ...events),
      fc.constantFrom(0, 1),
      fc.constantFrom(undefined, 0, 0, 6000),
    );
    const anySteps = fc.array(anyStep, { maxLength: 30, size: 'max' });
    const property = fc.asyncProperty(anySteps, async (steps) => {
      const server = new SharedServer();
      // Each has a store of its own, as tabs with no owner have. They hear nothing of each other.
      const open = (tab: number) => server.open({ owner: `device ${tab}` });
      const tabs = [open(0), open(1)];
      const typed: string[][] = [[], []];
      await pass();
      for (const [act, tab, wait] of steps) {
        const { agent, close } = tabs[tab]!;
        const message = `${tab}.${typed[tab]!.length}`;
        if (act === 'type') {
          void agent.submit({ message: typed[tab]![typed[tab]!.push(message) - 1]! });
        }
        if (act === 'answer') {
          approvals(agent)
            .find((each) => !each.isAnswered())
            ?.approve();
        }
        if (act === 'stop') agent.stop();
        if (act === 'retry') void agent.retry();
        if (act === 'finish') server.finish();
        if (act === 'ask') server.finish([{}, {}]);
        if (act === 'cut') server.cutLine();
        if (act === 'mend') server.isDown = false;
        if (act === 'lose') server.losesNextReply = true;
        if (act === 'reload') {
          close();
          await pass();
          tabs[tab] = open(tab);
        }
        if (wait !== undefined || act === 'reload') await pass(wait);
      }

      server.isDown = false;
      do {
        server.finish();
        await pass(12_000);
      } while (server.runId);
      for (const [tab, { agent, close }] of tabs.entries()) {
        const delivered = server.texts.filter((text) => typed[tab]!.includes(text));
        const shown = [...texts(agent), ...agent.queue().map(({ message }) => message)];
        expect(delivered).toEqual(typed[tab]!.filter((text) => delivered.includes(text)));
        expect(typed[tab]!.filter((text) => ![...delivered, ...shown].includes(text))).toEqual([]);
        expect(shown).toEqual([...new Set(shown)]);
        expect([agent.connection(), agent.isLoading()]).toEqual(['online', false]);
        close();
      }
      expect(server.answers).toEqual([...new Set(server.answers)]);
    });
    await fc.assert(property, { seed: 2027, numRuns: 300 });
  }, 60_000);
});
