import { ai, call, checkpoint, human, result, task, Wire } from './fixtures/wire';

const remove = (id: string) => ({ type: 'remove', id });
const summary = (id: string, text: string) => ({
  ...human(id, text),
  additional_kwargs: { lc_source: 'summarization' },
});

describe('removing messages', () => {
  const three = () => new Wire().commits('talk', ai('a', 'A'), human('b', 'B'), ai('c', 'C'));

  it('takes a later one off the page', () => {
    expect(three().commits('guard', remove('c')).lines).toEqual(['assistant: A', 'user: B']);
  });

  it('leaves the oldest on the page, also through a snapshot', () => {
    const wire = three();
    wire.commits('trim', remove(wire.question.id), remove('a'));
    wire.take({
      type: 'thread',
      checkpoint: checkpoint({ messages: [human('b', 'B'), ai('c', 'C')] }),
    });
    expect(wire.lines).toEqual(['assistant: A', 'user: B', 'assistant: C']);
  });

  it('for a summary leaves them behind it, though the summary takes the id of one', () => {
    const wire = three();
    wire.commits('sum', remove('__remove_all__'), summary(wire.question.id, 'S'), ai('c', 'C'));
    expect(wire.agent.messages().map((each) => each.text())).toEqual(['Go', 'A', 'B', 'S', 'C']);
  });

  it('lets a later reader fetch what a summary stands for', () => {
    const page = new Wire();
    page.take({
      type: 'thread',
      checkpoint: checkpoint({ messages: [summary('s', 'S'), ai('c', 'C')] }),
    });
    expect(page.take({ type: 'load-earlier' }).needs).toMatchObject([{ type: 'earlier' }]);
    page.take({ type: 'earlier', values: { messages: [human('a', 'A'), ai('c', 'C')] } });
    expect(page.agent.messages().map((each) => each.text())).toEqual(['A', 'S', 'C']);
  });
});

describe('calls', () => {
  it('that reuse an id each get their own result', () => {
    const round = (id: string) => [
      ai(id, '', call('same')),
      { ...result('same', id), id: `r-${id}` },
    ];
    const wire = new Wire().commits('loop', ...round('one'), ...round('two'));
    expect(wire.lines.map((line) => line.split(': ')[1])).toEqual(['one', 'two']);
    expect(wire.reload([...round('one'), ...round('two')]).lines).toEqual(wire.lines);
  });

  it('that an earlier turn left open are stopped, while the latest go on', () => {
    const stored = [
      ai('a', '', task('old', 'Old')),
      human('next'),
      ai('b', '', task('new', 'New')),
    ];
    expect(new Wire().reload(stored).cards.map((card) => card.status())).toEqual([
      'stopped',
      'running',
    ]);
  });

  it('keep how they ended when the next turn overwrites that', () => {
    const round = ai('a', '', task('good', 'G'), task('bad', 'B'));
    const tasks = [
      {
        id: '1',
        name: 'tools',
        path: ['__pregel_push', 0],
        result: { messages: [result('good', 'Fine')] },
      },
      { id: '2', name: 'tools', path: ['__pregel_push', 1], error: "RuntimeError('Down.')" },
    ];
    const page = new Wire();
    page.take({
      type: 'thread',
      checkpoint: checkpoint({ messages: [page.question, round] }, ...tasks),
    });
    page.take({ type: 'submitted', messages: [human('next')] });
    const patched = ['good', 'bad'].map((id) =>
      result(id, `Tool call task with id ${id} was cancelled`),
    );
    const { cards } = page.reload([round, ...patched, human('next')]);
    expect(cards.map((card) => card.rawResult() ?? card.error()?.message)).toEqual([
      'Fine',
      'Down.',
    ]);
  });
});

describe('a restored card', () => {
  const stored = [ai('root', '', task('a', 'Do it.')), result('a', 'Done')];

  it('is fetched by the namespace that was noted, and hides its brief', () => {
    const wire = new Wire().commits('model', stored[0]).says('tools:x|model:1', ai('m', 'Done'));
    const page = wire.commits('tools', stored[1]).reload(stored);
    page.take({ type: 'load', subagentId: page.cards[0]!.id });
    expect(page.needs).toEqual([{ type: 'checkpoint', namespace: 'tools:x' }]);
    const child = checkpoint({
      messages: [wire.question, human('Do it.'), ai('m', 'Done')],
      files: {},
    });
    page.take({ type: 'checkpoint', namespace: 'tools:x', checkpoint: child });
    expect([page.lines, page.cards[0]!.state()]).toEqual([
      ['@worker complete', '  assistant: Done'],
      { files: {} },
    ]);
  });

  it('is looked for in the history if nothing was noted', () => {
    const wire = new Wire();
    const page = wire.reload(stored);
    page.take({ type: 'load', subagentId: page.cards[0]!.id });
    expect(page.needs.splice(0)).toMatchObject([
      { type: 'round', messageId: 'root', turn: wire.question.id },
    ]);
    const ran = {
      id: 'x',
      name: 'tools',
      path: ['__pregel_push', 0],
      result: { messages: [stored[1]] },
    };
    const round = checkpoint({ messages: [wire.question, stored[0]] }, ran);
    page.take({ type: 'round', namespace: '', foundIn: '', checkpoint: round, batch: [] });
    expect(page.needs).toEqual([{ type: 'checkpoint', namespace: 'tools:x' }]);
  });
});

describe('a cut for a new branch', () => {
  it("keeps a message's results with it, and names the message that is replaced", () => {
    const wire = new Wire().commits(
      'talk',
      ai('a', '', call('x')),
      result('x', 'R'),
      human('b'),
      ai('c'),
    );
    const { earlier, laterIds, turn, replaced } = wire.translator.cutAfter('a');
    expect([earlier.length, [...laterIds], turn, replaced]).toEqual([
      3,
      ['b', 'c'],
      wire.question.id,
      'b',
    ]);
    expect(() => wire.translator.cutAfter('elsewhere')).toThrow('not in this branch');
  });
});
