import { Component, type Provider, type Type } from '@angular/core';
import { ChatWorkspace, injectFiles, provideWorkspace } from 'ngx-sortie/chat';
import { render } from '../fixtures/render';
// Compiled here, so that no test spends its time on that.
import './pane/pane';
import './viewers/table';

@Component({ imports: [ChatWorkspace], template: '<chat-workspace />' })
class Alone {
  readonly files = injectFiles();
}

async function setUp<T>(options: { host?: Type<T>; providers?: Provider[] } = {}) {
  const view = await render(options);
  void view.agent.submit({ message: 'Go' });
  const write = async (file_path: string, content: string) => {
    view.script.callTool('write_file', { file_path, content }).finish('Done');
    await view.fixture.whenStable();
  };
  return { ...view, write };
}

describe('the workspace', () => {
  it('follows what a turn writes, until the reader closes it', async () => {
    const { write, all, text, click } = await setUp();
    expect(all('chat-workspace-pane')).toEqual([]);
    await write('/a.md', '# One');
    expect(text('chat-open-file .body')).toBe('One');
    await write('/b.md', '# Two');
    expect(text('chat-open-file .body')).toBe('Two');
    click('Close workspace');
    await write('/c.md', '# Three');
    expect(all('chat-open-file')).toEqual([]);
  });

  it('fills in while a file streams', async () => {
    const { script, fixture, text } = await setUp();
    const call = {
      type: 'tool-args',
      messageId: 'm',
      toolCallId: 'c',
      name: 'write_file',
    } as const;
    const start = '{"file_path":"/a.md","content":"Wind';
    script.emit({ ...call, offset: 0, delta: start });
    await fixture.whenStable();
    expect([text('chat-open-file .body'), text('.foot span')]).toEqual(['Wind', 'Writing…']);
    script.emit({ ...call, offset: start.length, delta: ' is calm' });
    expect(text('chat-open-file .body')).toBe('Wind is calm');
  });

  it('opens from a path in an answer, and steps through versions and their changes', async () => {
    const providers = provideWorkspace({ followsWrites: false });
    const { script, fixture, write, all, one, text, click } = await setUp({
      providers,
    });
    await write('/a.md', 'Calm');
    await write('/a.md', 'Gusty');
    script.stream('See `/a.md`. ').endMessage();
    await fixture.whenStable();
    expect(all('chat-open-file')).toEqual([]);
    one('chat-answer a').click();
    click('Changes');
    expect([text('.removed code'), text('.added code')]).toEqual(['Calm', 'Gusty']);
    click('Previous version', one('chat-open-file'));
    expect(text('chat-open-file .body')).toBe('Calm');
  });

  it('works alone, folds internal files away, and gives an app the files', async () => {
    const { script, fixture, all, buttons, click } = await setUp({
      host: Alone,
    });
    script.setState({
      files: {
        '/fares.csv': 'to;fare\n"KASE; KDEN";5\n',
        '/large_tool_results/1': 'x',
      },
    });
    await fixture.whenStable();
    expect(fixture.componentInstance.files().map(({ isInternal }) => isInternal)).toEqual([
      false,
      true,
    ]);
    expect(buttons()).toEqual(['/fares.csv', 'Download /fares.csv', 'Internal files (1)']);
    click('/fares.csv');
    await fixture.whenStable();
    expect(all('td').map((cell) => cell.textContent.trim())).toEqual(['KASE; KDEN', '5']);
  });
});
