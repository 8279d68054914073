import { calls, cards, running, scripted, statuses, texts } from '../../src/fixtures/scripted';

describe('ScriptedAgent', () => {
  it('dispatches, nests, streams and calls tools', () => {
    const { agent, script } = running();
    const lead = script.stream('Asking.').dispatch('lead', 'Survey the region');
    const weather = lead.dispatch('weather', 'KASE', { input: { icao: 'KASE' } });
    weather.callTool('metar', { icao: 'KASE' }).finish({ wind: 4 });
    weather.stream('Light ', 'wind.').finish('Light wind.');
    lead.fail('Out of time');
    script.stream('Sorry.').finish();

    const [card] = cards(agent);
    const [nested] = cards(card!);
    expect(texts(agent)).toEqual(['Go', 'Asking.', 'Sorry.']);
    expect([card!.status(), card!.error()?.message]).toEqual(['error', 'Out of time']);
    expect(texts(nested!)).toEqual(['', 'Light wind.']);
    expect([nested!.input(), calls(nested!)[0]!.result()]).toEqual([{ icao: 'KASE' }, { wind: 4 }]);
    expect([agent.status(), agent.threadId()]).toEqual(['idle', 'thread-1']);
  });

  it('answers every run with a function', async () => {
    const { agent, script } = scripted();
    script.onRun(() => script.stream(`Reply ${script.requests.length}`).finish());
    await agent.submit({ message: 'One' });
    await agent.submit({ message: 'Two' });
    expect(texts(agent)).toEqual(['One', 'Reply 1', 'Two', 'Reply 2']);
  });

  it('restores a thread, whose subagents wait to be loaded', async () => {
    const { agent, script } = scripted({ threadId: 'old' });
    script.user('Weather?').dispatch('weather').stream('Calm.').finish('Calm.');
    script.finish();

    const [card] = cards(agent);
    expect([card!.loadState(), texts(card!)]).toEqual(['unloaded', []]);
    await card!.load();
    expect([card!.loadState(), texts(card!)]).toEqual(['loaded', ['Calm.']]);
  });

  it('keeps a background subagent going after the run', () => {
    const { agent, script } = running();
    const watch = script.dispatch('watch', '', { background: true });
    script.finish();
    expect([agent.status(), ...statuses(agent)]).toEqual(['idle', 'running']);
    watch.stream('Fog.').finish();
    expect([...statuses(agent), ...texts(cards(agent)[0]!)]).toEqual(['complete', 'Fog.']);
  });

  it("keeps a background subagent's interrupt through later runs", () => {
    const { agent, script } = running();
    const watch = script.dispatch('watch', '', { background: true });
    script.finish();
    const own = watch.dispatch('helper').interrupt('Go on?');
    void agent.submit({ message: 'Meanwhile' });
    const root = script.interrupt('Which?');
    expect(agent.interrupts().map(({ id }) => id)).toEqual([own, root]);
  });

  it('forgets the interrupts of a subagent that was stopped alone', () => {
    const { agent, script } = running();
    script.dispatch('lead', '', { stopsAlone: true }).dispatch('helper').interrupt('Go on?');
    cards(agent)[0]!.stop();
    const root = script.interrupt('Which?');
    expect(agent.interrupts().map(({ id }) => id)).toEqual([root]);
  });

  it('says so when nobody is listening', () => {
    expect(() => scripted().script.stream('Hello')).toThrow('The agent is not listening');
  });
});
