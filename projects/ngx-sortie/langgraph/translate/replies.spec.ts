import fc from 'fast-check';
import { ai, call, result, spent, Wire } from './fixtures/wire';

describe("a node's own model call", () => {
  it('streams as prose, and folds into a step if its node does not store it', () => {
    const wire = new Wire().says('draft:a', { ...ai('m', 'An outline'), ...spent(7) });
    expect(wire.lines).toEqual(['assistant: An outline']);
    wire.writes('draft', {}).commits('answer', ai('n', 'Hello')).end();
    expect(wire.lines).toEqual(['step draft: An outline', 'assistant: Hello']);
    expect(wire.agent.messages()[1]!.text()).toBe('');

    const page = wire.reload([ai('n', 'Hello')]);
    expect([page.lines, page.agent.usage()?.totalTokens]).toEqual([
      ['step draft', 'assistant: Hello'],
      7,
    ]);
  });

  it.each(['{"ok": true}', ' \n[{"a": 1}]', '```json\n{}\n```'])(
    'never shows %j as the answer, however it is split',
    (json) => {
      const property = fc.property(fc.nat(json.length), fc.nat(json.length), (a, b) => {
        const [first, second] = [a, b].sort((x, y) => x - y);
        const wire = new Wire();
        for (const piece of [json.slice(0, first), json.slice(first, second), json.slice(second)]) {
          wire.says('grade:a', ai('m', piece));
          expect(wire.agent.messages()[1]?.text() ?? '').toBe('');
        }
        expect(wire.lines).toEqual(['step grade']);
      });
      fc.assert(property, { seed: 2027, numRuns: 20 });
    },
  );

  it.each(['[Aspen](/kase) is open', '`KASE` is open', '```python'])('streams %j', (text) => {
    const wire = new Wire();
    for (const letter of text) wire.says('talk:a', ai('m', letter));
    expect(wire.lines).toEqual([`assistant: ${text}`]);
  });

  it('is the answer after all if it is JSON that is stored', () => {
    const wire = new Wire().says('talk:a', ai('m', '{"a":1}')).commits('talk', ai('m', '{"a":1}'));
    expect(wire.lines).toEqual(['assistant: {"a":1}']);
  });

  it('is a step from the start between a call and its result', () => {
    const wire = new Wire()
      .commits('decide', ai('c', '', call('x')))
      .says('fetch:a', ai('m', 'Summary'));
    expect(wire.lines.at(-1)).toBe('step fetch');
    wire.commits('fetch', result('x', 'Found'));
    expect(wire.lines).toEqual(['search({"q":"x"}) complete: Found', 'step fetch: Summary']);
  });

  it('is not folded while another task of its node is the one that ended', () => {
    const wire = new Wire().says('map:a', ai('m', 'One')).says('map:b', ai('n', 'Tw'));
    wire.writes('map', {}).says('map:b', ai('n', 'o')).writes('map', {});
    expect(wire.lines).toEqual(['step map: One', 'step map: Two']);
  });

  it.each([
    ['under another id', ai('stored', 'Hello')],
    ['with no id', { role: 'assistant', content: 'Hello' }],
  ])('is one message, with its usage, when it is stored %s', (_, stored) => {
    const wire = new Wire().says('talk:a', { ...ai('m', 'Hello'), ...spent(3) });
    const [, streamed] = wire.agent.messages();
    wire
      .says('talk:a', { ...stored })
      .commits('talk', stored)
      .end();
    expect([wire.lines, wire.needs]).toEqual([['assistant: Hello'], []]);
    expect([wire.agent.messages()[1] === streamed, streamed!.usage()?.totalTokens]).toEqual([
      true,
      3,
    ]);
  });
});

describe('what is hidden', () => {
  it.each([
    ["middleware's own node", 'Guard.before_model:a', 'm', {}],
    ['a nostream tag', 'talk:a', 'm', { tags: ['nostream'] }],
    ['an id that says so', 'talk:a', 'do-not-render-1', {}],
  ])('by %s shows nothing, and its tokens count', (_, from, id, metadata) => {
    const wire = new Wire().says(from, { ...ai(id, 'Secret'), ...spent(4) }, metadata);
    expect(wire.lines).toEqual([]);
    wire.end();
    expect([wire.lines, wire.agent.usage()?.totalTokens]).toEqual([[], 4]);
    expect(wire.reload([]).agent.usage()?.totalTokens).toBe(4);
  });

  it('does not include a call tagged langsmith:nostream', () => {
    const wire = new Wire().says('talk:a', ai('m', 'Report'), { tags: ['langsmith:nostream'] });
    expect(wire.lines).toEqual(['assistant: Report']);
  });
});

describe('a reply that was cut short', () => {
  it('stays through the next turn, and goes on a retry', () => {
    const cut = () => new Wire().says('model:a', ai('m', 'Half')).end(false);
    expect(cut().take({ type: 'submitted', messages: [] }).lines).toEqual(['assistant: Half']);
    expect(cut().take({ type: 'retried' }).lines).toEqual([]);
  });

  it('does not double when its chunks come again', () => {
    const wire = new Wire().says('model:a', ai('m', 'One ')).take({ type: 'rejoined' });
    wire.says('model:a', ai('m', 'One ')).says('model:a', ai('m', 'two'));
    expect(wire.lines).toEqual(['assistant: One two']);
  });
});
