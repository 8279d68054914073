import { Component, computed } from '@angular/core';
import { injectAgent } from 'ngx-sortie';
import { ChatFiles, ChatTodos, ChatUsage } from 'ngx-sortie/chat';
import { render } from '../fixtures/render';
// Compiled here, so that no test spends its time on that.
import '../workspace/pane/pane';

@Component({
  imports: [ChatFiles, ChatTodos, ChatUsage],
  template: `
    <chat-todos id="root" /><chat-files /><chat-usage />
    @if (child(); as child) {
      <chat-todos id="child" [transcript]="child" />
    }
  `,
})
class Host {
  private readonly agent = injectAgent();
  readonly child = computed(() => [...this.agent.subagents().values()][0]);
}

async function setUp() {
  const view = await render({ host: Host });
  void view.agent.submit({ message: 'Go' });
  return view;
}

describe('the panels', () => {
  it('are hidden while they have nothing to show', async () => {
    const { script, all } = await setUp();
    script.emit({ type: 'state', state: { todos: 'none', files: [] } });
    expect(all('.sortie').map(({ hidden }) => hidden)).toEqual([true, true, true]);
  });

  it("show the root's todos and a child's apart, and skip entries without text", async () => {
    const { script, fixture, all, text } = await setUp();
    script.dispatch('writer', 'Write');
    const todos = [
      { content: 'Plan', status: 'completed' },
      { content: 'Fly', status: 'in_progress' },
      { content: 'Land', status: 'someday' },
      null,
      { status: 'completed' },
    ];
    const subagentId = fixture.componentInstance.child()!.id;
    script.emit(
      { type: 'state', state: { todos } },
      { type: 'state', subagentId, state: { todos: [{ content: 'Own' }] } },
    );
    expect(all('#root .mark').map((mark) => mark.ariaLabel)).toEqual([
      'Done',
      'In progress',
      'Not started',
    ]);
    expect(text('#root .heading bdi')).toBe('1 of 3 done');
    expect(text('#child li')).toBe('Own');
  });

  it('show a file as text, follow its edits, and cut a long preview', async () => {
    const { script, fixture, click, one, text } = await setUp();
    const write = (content: string) =>
      script.emit({
        type: 'state',
        state: { files: { '/a.txt': { content } } },
      });
    write('<img src=x>');
    await fixture.whenStable();
    click('/a.txt');
    expect(text('pre')).toBe('<img src=x>');
    write('x'.repeat(300_001));
    expect(one('pre').textContent.trim()).toHaveLength(300_000);
    expect(text('.sortie-note')).toMatch(/preview ends here/);
  });

  it("add up the thread's tokens", async () => {
    const { script, all } = await setUp();
    const usage = { inputTokens: 1000, outputTokens: 20, totalTokens: 1020 };
    script.emit({ type: 'usage', key: 'a', usage }, { type: 'usage', key: 'b', usage });
    expect(all('dd').map((cell) => cell.textContent)).toEqual(['2,000', '40', '2,040']);
  });
});
