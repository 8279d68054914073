import { render } from '../fixtures/render';
import { provideViews } from '../views/provide-views';
// Compiled here, so that no test spends its time on that.
import './actions/action-view';

describe('a tool call', () => {
  it.each([
    ['TypeScript', '\x1b[31m1 failed\x1b[0m\n[Command failed with exit code 2]', undefined],
    ['Python', '\x1b[31m1 failed\x1b[0m', { exit_code: 2 }],
  ])('shows a command that failed on %s as a failure, in colour', async (_, result, artifact) => {
    const { script, fixture, send, one, text } = await render();
    send();
    script.callTool('execute', { command: 'npm test', timeout: 60 }).finish(result, { artifact });
    await fixture.whenStable();
    expect(one('chat-tool-call chat-status-mark').dataset['mark']).toBe('error');
    expect(one('samp').textContent).toBe('1 failed');
    expect(one('samp span').style.color).not.toBe('');
    expect(text('chat-terminal p')).toBe('Exit code 2');
    expect(text('chat-action dl')).toBe('timeout60');
  });

  it('shows an edit as a diff, and an error in a successful result as a failure', async () => {
    const { script, fixture, send, all, text } = await render();
    send();
    script
      .callTool('edit_file', {
        file_path: '/a.md',
        old_string: 'a',
        new_string: 'b',
      })
      .finish('Done');
    script.callTool('ls', { path: '/x' }).finish('Error listing files: denied');
    await fixture.whenStable();
    expect([text('.removed code'), text('.added code')]).toEqual(['a', 'b']);
    expect(all('chat-tool-call chat-status-mark').map(({ dataset }) => dataset['mark'])).toEqual([
      'complete',
      'error',
    ]);
  });

  it("takes an app's label, and leaves an app's own `execute` alone", async () => {
    const labels = {
      lookup: {
        text: ({ name }: { name: string }) => `Did ${name}`,
        icon: 'cloud' as const,
      },
    };
    const { script, send, all } = await render({
      providers: [provideViews({ labels })],
    });
    send();
    script.callTool('lookup');
    script.callTool('execute', { order: 7 });
    const names = all('chat-tool-name');
    expect(names.map((name) => name.textContent.trim())).toEqual(['Did lookup', 'execute']);
    expect(names.map((name) => all('svg', name).length)).toEqual([1, 0]);
  });

  it('is counted in its strip even where its message is not drawn', async () => {
    const { script, send, one, all, text, toggle } = await render();
    send();
    const child = script.dispatch('reader', 'Read');
    for (let page = 0; page < 100; page++) child.callTool('search', { page }).finish('Found');
    child.finish('Read');
    toggle(one('chat-subagent'));
    expect(all('chat-subagent chat-message').length).toBeLessThan(100);
    expect(text('chat-tool-calls .count')).toBe('100 calls');
  });
});
