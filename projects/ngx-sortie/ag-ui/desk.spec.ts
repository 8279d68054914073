/** @jest-environment node */
import type { Approval, Question } from 'ngx-sortie';
import type { AgUiAgentConfig } from 'ngx-sortie/ag-ui';
import { outline } from 'ngx-sortie/testing';
import suggestions from '../../../demo/agents/tanstack/suggestions.json';
import { cards, openPage, until } from './fixtures/page';
import { useServers } from './fixtures/servers';

type Key = keyof typeof suggestions;

describe('the TanStack AI desk', () => {
  const urls = useServers();
  const open = (options: Partial<AgUiAgentConfig> = {}) =>
    openPage({
      url: `${urls.desk}/chat`,
      cancelUrl: `${urls.desk}/cancel`,
      followBackground: true,
      browserTools: [{ name: 'get_local_time', execute: () => '10:00' }, { name: 'choose_runway' }],
      ...options,
    });
  async function run(key: Key, options?: Partial<AgUiAgentConfig>) {
    const page = open(options);
    await page.send(suggestions[key].message);
    return page;
  }
  const lastText = ({ agent }: ReturnType<typeof open>) => agent.messages().at(-1)!.text();
  const isQuiet = ({ agent }: ReturnType<typeof open>) =>
    !agent.isLoading() &&
    agent.interrupts().every(({ name }) => name !== 'get_local_time') &&
    cards(agent).every((card) => card.status() !== 'running');

  const finite = (Object.keys(suggestions) as Key[]).filter((key) => key !== 'stop');
  it.each(finite)('shows %s the same after a reload, and takes another message', async (key) => {
    const page = await run(key);
    await until(() => isQuiet(page));
    const view = ({ agent }: typeof page) => ({
      lines: outline(agent),
      status: agent.status(),
      state: agent.state(),
      usage: agent.usage(),
      interrupts: agent.interrupts().map(({ id }) => id),
      cards: cards(agent).map((c) => [c.id, c.result(), c.error(), c.startedAt(), c.endedAt()]),
    });
    const live = view(page);
    expect(page.agent.error()?.message ?? '').not.toContain('not valid AG-UI');
    const again = await page.reload();
    await until(() => isQuiet(again));
    expect(view(again)).toEqual(live);

    await again.send('Hello');
    expect(outline(again.agent).slice(live.lines.length)).toEqual([
      'user: Hello',
      'reasoning: No specialist is needed for this.',
      expect.stringContaining('assistant: This is the dispatch desk.'),
    ]);
    expect([...page.warnings(), ...again.warnings()]).toEqual([]);
  });

  it("gives a plan's cards their steps, also across a resume", async () => {
    const page = await run('routedApproval');
    expect(cards(page.agent).map((card) => card.step)).toEqual([0, 1]);
    const again = await page.reload();
    (again.agent.interrupts()[0] as Approval).approve();
    await again.settled();
    expect(cards(again.agent).map((card) => [card.name, card.step, card.status()])).toEqual([
      ['weather-analyst', 0, 'complete'],
      ['flight-plan-filer', 1, 'complete'],
      ['briefing-writer', 2, 'complete'],
    ]);
    expect(again.agent.messages()).toHaveLength(2);
  });

  it('sends parallel decisions together, with edits and reasons', async () => {
    const page = await run('approval');
    const [first, second] = page.agent.interrupts() as Approval[];
    expect(first!.decisions).toEqual(['approve', 'edit', 'reject']);
    first!.edit({ ...(first!.args as object), altitude: 18_000 });
    expect(page.agent.status()).toBe('suspended');
    second!.reject('Too foggy.');
    await page.settled();
    expect(cards(page.agent).map((card) => card.result())).toEqual([
      'Filed KASE to KDEN at 18000 ft.',
      'KDEN to KSFO was not filed. Too foggy.',
    ]);
    expect(outline(page.agent).join()).toContain('error: Too foggy.');
  });

  it('answers a question that no tool asked', async () => {
    const page = await run('question');
    const question = page.agent.interrupts()[0] as Question;
    expect(question).toMatchObject({
      kind: 'question',
      name: 'go-ahead',
      value: { question: 'Shall I dispatch the specialists?' },
    });
    question.answer('yes');
    await page.settled();
    expect(page.agent.error()).toBeNull();
    expect(lastText(page)).toContain('KDEN is **VFR**');
  });

  it('runs a browser tool once, not again after a reload', async () => {
    const execute = jest.fn(() => '10:00');
    const page = await run('localTime', { browserTools: [{ name: 'get_local_time', execute }] });
    await until(() => isQuiet(page));
    expect(lastText(await page.reload())).toBe('Your browser says: 10:00');
    expect(execute).toHaveBeenCalledTimes(1);
  });

  it("keeps a child's checked input, and the whole of what it returns", async () => {
    const [planner] = cards((await run('value')).agent);
    expect(planner!.input()).toEqual({ minutes: 90, gallonsPerHour: 12 });
    expect(planner!.result()).toEqual({ tripGallons: 18, reserveGallons: 9 });
    const [maker] = cards((await run('image')).agent);
    expect(maker!.result()).toEqual({
      mimeType: 'image/png',
      url: expect.stringMatching(/^data:image\/png;base64,iVBOR.{5000}/),
    });
  });

  it('carries state from turn to turn, and names the model', async () => {
    const page = await run('oneName');
    await page.send(suggestions.value.message);
    expect(page.agent.state()).toEqual({ dispatched: ['weather-analyst', 'fuel-planner'] });
    expect(page.agent.messages().at(-1)!.model()).toBe('scripted-1');
  });

  it('sends attachments', async () => {
    const page = open();
    const file = (mimeType: string) => ({ mimeType, url: `data:${mimeType};base64,AAAA` });
    const attachments = [file('image/png'), file('application/pdf')];
    await page.agent.submit({ message: 'See these', attachments });
    expect(lastText(page)).toBe('I have your attachment (image, document).');
  });

  it('leaves a background start as a tool result unless it can be followed', async () => {
    const { agent } = await run('background', { followBackground: false });
    expect(outline(agent)[1]).toMatch(/^weather-watch\(.*complete: .*"started"/);
  });

  it("ends the server's run on a stop, which a reload remembers", async () => {
    const page = open();
    void page.agent.submit({ message: suggestions.stop.message });
    await until(() => outline(page.agent).includes('  assistant: Waiting for the next sweep'));
    cards(page.agent)[0]!.stop();
    const { runId } = page.events.find((event) => event.type === 'run-start')!;
    // A log is served until its run ends, which this one would not for a minute.
    const log = await (await fetch(`${urls.desk}/chat?runId=${runId}&offset=-1`)).text();
    expect(log).not.toContain('has reported');
    const lines = outline(page.agent);
    expect(lines).toContain('@radar-operator stopped');
    expect(outline((await page.reload()).agent)).toEqual(lines);
  });

  it('does not ask again for an approval that was stopped on its way', async () => {
    const isResume = (init?: RequestInit) => String(init?.body).includes('"resume"');
    const hang = jest.fn(() => new Promise<Response>(() => undefined));
    const page = await run('nestedApproval', {
      fetch: (url, init) => (isResume(init) ? hang() : fetch(url, init)),
    });
    (page.agent.interrupts()[0] as Approval).approve();
    await until(() => hang.mock.calls.length);
    page.agent.stop();
    const { agent } = await page.reload();
    expect([agent.status(), cards(agent)[0]!.status()]).toEqual(['idle', 'stopped']);
  });

  it('never starts a second run when the answer to the first request is lost', async () => {
    let posts = 0;
    const page = await run('oneName', {
      fetch: async (url, init) => {
        const response = await fetch(url, init);
        if (init?.method !== 'POST' || ++posts > 1) return response;
        await response.text();
        return new Response('<html>', { status: 504 });
      },
    });
    expect(page.agent.error()?.status).toBe(504);
    await page.agent.retry();
    expect([posts, page.agent.status(), cards(page.agent).length]).toEqual([1, 'idle', 1]);
  });

  it('sends a request again when it never arrived', async () => {
    let isDown = true;
    const page = await run('oneName', {
      fetch: (url, init) => (isDown ? Promise.reject(new Error('offline')) : fetch(url, init)),
    });
    isDown = false;
    await page.agent.retry();
    expect([page.agent.status(), cards(page.agent).length]).toEqual(['idle', 1]);
  });
});
