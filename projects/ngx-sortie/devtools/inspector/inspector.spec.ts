import { TestBed } from '@angular/core/testing';
import { injectAgent } from 'ngx-sortie';
import { Inspector } from 'ngx-sortie/devtools';
import { ScriptedAgent } from 'ngx-sortie/testing';

async function open() {
  const script = new ScriptedAgent();
  TestBed.configureTestingModule({ providers: [script.provide()] });
  const fixture = TestBed.createComponent(Inspector);
  await fixture.whenStable();
  const agent = TestBed.runInInjectionContext(injectAgent);
  void agent.submit({ message: 'Go' });

  const find = async (selector: string) => {
    await fixture.whenStable();
    return [...(fixture.nativeElement as HTMLElement).querySelectorAll<HTMLElement>(selector)];
  };
  const read = async (selector: string) => (await find(selector)).map((each) => each.textContent);
  const click = async (text: string) =>
    (await find('button')).find((button) => button.textContent.includes(text))!.click();
  return { agent, script, find, read, click };
}

describe('Inspector', () => {
  afterEach(() => jest.restoreAllMocks());

  it("begins a child's next step after each tool result, with its model and tokens", async () => {
    const { script, read, click } = await open();
    const child = script.dispatch('lead').dispatch('weather');
    const call = child.stream('Checking.').callTool('metar', { icao: 'KASE' });
    child.endMessage({
      model: 'small',
      usage: { inputTokens: 1200, outputTokens: 7, totalTokens: 1207 },
    });
    call.finish('<b>calm</b>');
    child.stream('Calm.').endMessage().stream('Really.');
    await click('weather');

    expect(await read('sortie-agent-tree ul ul strong')).toEqual(['weather']);
    expect(await read('.step')).toEqual([
      expect.stringMatching(/Step 1.*small.*1,200 tokens in, 7 out.*metar.*<b>calm<\/b>.*Checking/),
      expect.stringMatching(/Step 2.*Calm\..*Really\./),
    ]);
  });

  it('shows the latest word on each stream', async () => {
    const { script, read, click } = await open();
    const { id } = script.dispatch('weather');
    script.emit(
      { type: 'attribution', stream: 'a', method: 'unbound', buffered: 3 },
      { type: 'attribution', stream: 'b', method: 'unbound', buffered: 5 },
      { type: 'attribution', stream: 'a', method: 'link', buffered: 0, subagentId: id },
    );
    await click('Streams');
    expect(await read('tbody tr')).toEqual([
      expect.stringMatching(/weather.*Exact link.*0/),
      expect.stringMatching(/None.*Not matched.*5/),
    ]);
  });

  it("lays the latest turn's subagents on one axis", async () => {
    const now = jest.spyOn(Date, 'now').mockReturnValue(0);
    const { agent, script, find, click } = await open();
    script.dispatch('earlier').finish();
    script.finish();
    void agent.submit({ message: 'Again' });
    now.mockReturnValue(10_000);
    const long = script.dispatch('long');
    now.mockReturnValue(11_000);
    const short = script.dispatch('short');
    now.mockReturnValue(13_000);
    short.finish();
    now.mockReturnValue(14_000);
    long.finish();
    await click('Timeline');

    const bars = (await find('.bar')).map(({ style }) => [
      style.getPropertyValue('--_start'),
      style.width,
    ]);
    expect(bars).toEqual([
      ['0%', '100%'],
      ['25%', '50%'],
    ]);
    await click('earlier');
    expect(await find('.bar')).toHaveLength(1);
  });

  it('says why a restored subagent has no bar, until it has times', async () => {
    const { agent, script, read, click } = await open();
    agent.switchThread('old');
    const child = script.user('Weather?').dispatch('weather');
    child.finish();
    await click('Timeline');
    expect(await read('.untimed, .bar')).toEqual(['Times not loaded']);
    script.emit({ type: 'subagent', id: child.id, startedAt: 0, endedAt: 1500 });
    expect(await read('.untimed, .outcome')).toEqual([expect.stringContaining('1.5 s')]);
  });

  it("logs a restored thread without searching it for each card's times", async () => {
    const { agent, script } = await open();
    agent.switchThread('old');
    const subagents = jest.spyOn(agent, 'subagents');
    for (const id of 'abc') {
      const origin = { messageId: id, restored: true };
      script.emit({ type: 'subagent', id, status: 'complete', origin });
    }
    expect(subagents).not.toHaveBeenCalled();
  });

  it('pages through the events of the chosen subagent', async () => {
    const { script, find, click } = await open();
    script.dispatch('weather').stream(...'a'.repeat(150));
    await click('weather');
    await click('Events');
    expect(await find('sortie-event-list li')).toHaveLength(1);
    (await find('[type=checkbox]'))[0]!.click();
    expect(await find('sortie-event-list li')).toHaveLength(100);
    await click('Show earlier');
    expect(await find('sortie-event-list li')).toHaveLength(151);
  });
});
