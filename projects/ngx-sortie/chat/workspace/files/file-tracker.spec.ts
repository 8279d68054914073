import { signal } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { AGENT } from 'ngx-sortie';
import { ScriptedAgent } from 'ngx-sortie/testing';
import { FileTracker } from './file-tracker';

function setUp() {
  const script = new ScriptedAgent();
  TestBed.configureTestingModule({ providers: [script.provide()] });
  const agent = TestBed.inject(AGENT);
  void agent.submit({ message: 'Go' });
  const { files } = new FileTracker(signal(agent));
  const store = (content: string) => script.setState({ files: { '/a.md': { content } } });
  const edit = (from: string, to: string) =>
    script.callTool('edit_file', {
      file_path: '/a.md',
      old_string: from,
      new_string: to,
    });
  const versions = () => files()[0]?.versions.map(({ content }) => content);
  return { script, files, store, edit, versions };
}

describe('FileTracker', () => {
  it('shows a file as it streams, once its path is whole', () => {
    const { script, files } = setUp();
    const call = {
      type: 'tool-args',
      messageId: 'm',
      toolCallId: 'c',
      name: 'write_file',
    } as const;
    script.emit({ ...call, offset: 0, delta: '{"file_path":"a' });
    expect(files()).toEqual([]);
    script.emit({ ...call, offset: 15, delta: '.md","content":"Hel' });
    expect(files()).toMatchObject([{ path: '/a.md', content: 'Hel', status: 'writing' }]);
  });

  it('has a version for each change that succeeded, with its author', () => {
    const { script, files, store, edit, versions } = setUp();
    const writer = script.dispatch('writer');
    writer.callTool('write_file', { file_path: '/a.md', content: 'fare 5' }).finish('Done');
    writer.finish();
    store('fare 5');
    edit('fare', 'lost').fail('Denied');
    edit('fare', 'lost').finish('Error: String not found');
    edit('5', '$&9').finish('Done');
    expect(versions()).toEqual(['fare 5', 'fare $&9']);
    expect(files()[0]?.versions.map(({ subagent }) => subagent?.name)).toEqual([
      'writer',
      undefined,
    ]);
  });

  it('works out what an edited file held, where no write is known', () => {
    const { store, edit, versions } = setUp();
    edit('draft', 'final').finish('Done');
    store('A final text');
    expect(versions()).toEqual(['A draft text', 'A final text']);
  });

  it('adds a version for a change that no call explains', () => {
    const { script, store, versions } = setUp();
    script.callTool('write_file', { file_path: '/a.md', content: 'one' }).finish('Done');
    store('two');
    expect(versions()).toEqual(['one', 'two']);
  });

  it('forgets a rejected write, and the files in a deleted folder', () => {
    const { script, files } = setUp();
    for (const file_path of ['/out/a.md', '/outline.md']) {
      script.callTool('write_file', { file_path, content: '' }).finish('Done');
    }
    script.callTool('write_file', { file_path: '/no.md', content: '' }).reject();
    script.callTool('delete', { file_path: '/out' }).finish('Deleted /out');
    expect(files().map(({ path }) => path)).toEqual(['/outline.md']);
  });
});
