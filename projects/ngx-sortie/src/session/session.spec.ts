import { outline } from 'ngx-sortie/testing';
import { calls, cards, running, scripted, statuses, texts } from '../fixtures/scripted';

describe('sending', () => {
  it('shows the message at once, and keeps one bubble when the server echoes it', () => {
    const { agent, script } = running();
    const [message] = agent.messages();
    expect([message!.status(), agent.isLoading()]).toEqual(['sending', true]);
    script.finish();
    expect([message!.status(), agent.messages().length]).toEqual(['complete', 1]);
    expect(agent.messages()[0]).toBe(message);
  });

  it('sends nothing for a blank message, but does for an attachment alone', () => {
    const { agent, script } = scripted();
    void agent.submit({ message: ' \n' });
    expect(script.requests).toEqual([]);
    void agent.submit({ message: '', attachments: [{ mimeType: 'image/png', url: 'data:,' }] });
    expect(script.requests).toMatchObject([{ messages: [{ parts: [{ type: 'media' }] }] }]);
  });
});

describe('failure', () => {
  it.each([401, 404, 409, 422, 429, 504])('keeps the text after HTTP %i', async (status) => {
    const { agent, script, done } = running();
    script.refuse(status);
    await done;
    expect(agent.error()).toMatchObject({ status, message: expect.stringContaining(`${status}`) });
    expect([texts(agent), agent.messages()[0]!.status()]).toEqual([['Go'], 'unsent']);
  });

  it('retries a refused request under the same id, so that it cannot run twice', () => {
    const { agent, script } = running();
    script.refuse(504);
    void agent.retry();
    script.stream('Hello').finish();
    expect(script.requests[1]).toEqual({ ...script.requests[0], isRepeat: true });
    expect([agent.error(), texts(agent)]).toEqual([null, ['Go', 'Hello']]);
  });

  it('retries an accepted run without sending the message again', () => {
    const { agent, script } = running();
    script.fail('Overloaded');
    void agent.retry();
    void agent.retry();
    expect(script.requests.map(({ type }) => type)).toEqual(['submit', 'retry']);
  });

  it('sends an unsent message along with the next', () => {
    const { agent, script } = running();
    script.refuse(503);
    void agent.submit({ message: 'Hello?' });
    expect(script.requests[1]).toMatchObject({
      messages: [{ parts: [{ text: 'Go' }] }, { parts: [{ text: 'Hello?' }] }],
    });
  });

  it('leaves nothing running', () => {
    const { agent, script } = running();
    script.dispatch('lead').dispatch('weather').callTool('metar');
    script.fail('Overloaded');
    expect(outline(agent).slice(1)).toEqual([
      '@lead stopped',
      '  @weather stopped',
      '    metar({}) stopped',
    ]);
  });
});

describe('stopping', () => {
  it('keeps partial text, marked as stopped, and finished work as it was', async () => {
    const { agent, script, done } = running();
    script.dispatch('weather').finish('Calm');
    script.stream('Half a sen').callTool('clock');
    agent.stop();
    await done;
    const last = agent.messages().at(-1)!;
    expect([last.text(), last.status()]).toEqual(['Half a sen', 'stopped']);
    expect([...statuses(agent), calls(agent)[0]!.status()]).toEqual(['complete', 'stopped']);
    expect([agent.status(), script.stops]).toEqual(['idle', [undefined]]);
  });

  it('stops the old run at the server before it starts the next', () => {
    const { agent, script } = running();
    let stopsAtNextRun;
    script.accept().onRun(() => (stopsAtNextRun = script.stops.length));
    agent.stop();
    void agent.submit({ message: 'Instead' });
    expect(stopsAtNextRun).toBe(1);
  });

  it('stops the whole run for a subagent that cannot stop alone', () => {
    const { agent, script } = running();
    script.dispatch('weather');
    script.dispatch('fields');
    cards(agent)[0]!.stop();
    expect([agent.status(), ...statuses(agent)]).toEqual(['idle', 'stopped', 'stopped']);
  });

  it('stops one subagent and its descendants, and ignores what they still send', async () => {
    const { agent, script } = running();
    const lead = script.dispatch('lead', '', { stopsAlone: true });
    const nested = lead.dispatch('weather').stream('Before');
    script.dispatch('fields');
    cards(agent)[0]!.stop();
    nested.stream(' and after').finish();
    lead.dispatch('late').stream('Unseen');
    lead.finish('Too late');
    await Promise.resolve();
    expect(outline(agent).slice(1)).toEqual([
      '@lead stopped',
      '  @weather stopped',
      '    assistant: Before',
      '@fields running',
    ]);
    expect(script.stops).toEqual([lead.id]);
  });

  it('says so when the server could not be stopped', async () => {
    const { agent, script } = scripted();
    const connect = script.connect.bind(script);
    script.connect = (id) => ({ ...connect(id), stop: () => Promise.reject(new Error('Offline')) });
    agent.switchThread('old');
    script.accept();
    agent.stop();
    await new Promise((resolve) => setTimeout(resolve));
    expect(agent.error()?.message).toMatch(/may still be working. Offline/);
  });
});
