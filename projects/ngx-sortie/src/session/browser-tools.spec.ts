import { running } from '../fixtures/scripted';

async function ask(execute?: (args: unknown) => unknown) {
  const setup = running({ browserTools: [{ name: 'clock', description: 'The time', execute }] });
  const id = setup.script.callTool('clock', { zone: 'UTC' }).runInBrowser();
  // A second interrupt makes the server list the first again.
  setup.script.interrupt('Anything else?');
  setup.script.finish();
  await new Promise((resolve) => setTimeout(resolve));
  const [, resume] = setup.script.requests;
  return { ...setup, answer: resume?.type === 'resume' ? resume.answers[id] : undefined };
}

describe('browser tools', () => {
  it('are declared, run once, and resume the run', async () => {
    const execute = jest.fn(async () => '12:00');
    const { script, answer } = await ask(execute);
    expect(script.requests[0]!.tools).toEqual([{ name: 'clock', description: 'The time' }]);
    expect(execute.mock.calls).toEqual([[{ zone: 'UTC' }]]);
    expect(answer).toEqual({ type: 'value', value: '12:00' });
  });

  it('answer null when they return nothing', async () => {
    expect((await ask(() => undefined)).answer).toEqual({ type: 'value', value: null });
  });

  it('resume the run with what they throw', async () => {
    const { answer } = await ask(() => {
      throw new Error('No clock');
    });
    expect(answer).toEqual({ type: 'error', message: 'No clock' });
  });

  it('wait for a view when they have no function', async () => {
    const { agent, answer } = await ask();
    expect([answer, agent.interrupts()[0]!.kind]).toEqual([undefined, 'tool']);
  });

  it('send nothing once the agent is destroyed', async () => {
    const { script, injector } = running({ browserTools: [{ name: 'clock', execute: () => 1 }] });
    script.callTool('clock').runInBrowser();
    script.finish();
    injector.destroy();
    await new Promise((resolve) => setTimeout(resolve));
    expect(script.requests).toHaveLength(1);
  });
});
