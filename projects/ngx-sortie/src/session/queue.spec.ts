import { running, scripted, texts } from '../fixtures/scripted';

function withQueue() {
  const setup = running();
  setup.script.accept();
  const sent = ['Two', 'Three'].map((message) => setup.agent.submit({ message }));
  return { ...setup, sent, queued: () => setup.agent.queue().map(({ message }) => message) };
}

describe('the queue', () => {
  it('sends one message after each run, in order', async () => {
    const { agent, script, queued, sent } = withQueue();
    expect([texts(agent), queued()]).toEqual([['Go'], ['Two', 'Three']]);
    script.finish();
    expect([texts(agent), queued()]).toEqual([['Go', 'Two'], ['Three']]);
    script.finish();
    script.finish();
    await Promise.all(sent);
    expect([texts(agent), agent.status()]).toEqual([['Go', 'Two', 'Three'], 'idle']);
  });

  it.each(['failure', 'stop', 'interrupt'])('holds its messages after a %s', (ending) => {
    const { agent, script, queued } = withQueue();
    if (ending === 'failure') script.fail('Overloaded');
    else if (ending === 'stop') agent.stop();
    else {
      script.interrupt('Which?');
      script.finish();
    }
    expect([queued(), script.requests.length]).toEqual([['Two', 'Three'], 1]);
  });

  it('drops a message that is removed', async () => {
    const { agent, script, sent } = withQueue();
    agent.queue()[0]!.remove();
    await sent[0];
    script.finish();
    expect(texts(agent)).toEqual(['Go', 'Three']);
  });

  it('sends a message now, once, however often that is asked', () => {
    const { agent, queued } = withQueue();
    const entry = agent.queue()[1]!;
    entry.send();
    entry.send();
    expect([texts(agent), queued(), agent.status()]).toEqual([['Go', 'Three'], ['Two'], 'running']);
  });

  it('keeps its messages with their thread', () => {
    const { agent, script, queued } = withQueue();
    agent.switchThread('other');
    script.finish();
    expect([queued(), script.requests.length]).toEqual([[], 1]);
    agent.switchThread('thread-1');
    expect(queued()).toEqual(['Two', 'Three']);
  });

  it('holds a message until the thread has opened', () => {
    const { agent, script } = scripted({ threadId: 'old' });
    void agent.submit({ message: 'New' });
    script.user('Earlier').finish();
    expect(texts(agent)).toEqual(['Earlier', 'New']);
  });
});
