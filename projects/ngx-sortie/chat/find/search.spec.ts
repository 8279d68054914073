import { TestBed } from '@angular/core/testing';
import { injectAgent } from 'ngx-sortie';
import { ScriptedAgent } from 'ngx-sortie/testing';
import { plainText, valueText } from './plain-text';
import { Search, toPattern } from './search';
import { textRanges } from './text-ranges';

function setUp() {
  const script = new ScriptedAgent();
  TestBed.configureTestingModule({ providers: [script.provide()] });
  const agent = TestBed.runInInjectionContext(injectAgent);
  void agent.submit({ message: 'Is Aspen open?' });
  return { script, search: new Search(() => agent) };
}

describe('Search', () => {
  it('finds text, reasoning, calls and nested cards in reading order, and goes round', () => {
    const { script, search } = setUp();
    script.reason('Aspen is high.');
    const child = script.dispatch('lead').dispatch('weather');
    child.callTool('metar', { field: 'aspen' }).finish('ASPEN: calm');
    search.query.set('aspen');
    const seen = Array.from({ length: 5 }, () => {
      const { passage, occurrence } = search.current()!;
      search.move(1);
      return [passage.path.map(({ part }) => part?.type ?? 'message').join(' '), occurrence];
    });
    expect(search.total()).toBe(4);
    expect(seen).toEqual([
      ['message', 0],
      ['reasoning', 0],
      ['subagent subagent tool-call', 0],
      ['subagent subagent tool-call', 1],
      ['message', 0],
    ]);
  });

  it('keeps its place while earlier text streams, and starts over for a new query', () => {
    const { script, search } = setUp();
    const [first, second] = [script.dispatch('a'), script.dispatch('b')];
    second.stream('Aspen');
    search.query.set('aspen');
    search.move(-1);
    const current = search.current();
    first.stream('Aspen, Aspen');
    expect([search.index(), search.total()]).toEqual([3, 4]);
    expect(search.current()).toBe(current);
    search.query.set('asp');
    expect(search.index()).toBe(0);
    search.query.set(' ');
    expect([search.total(), search.current()]).toEqual([0, undefined]);
  });
});

describe('the text that is searched', () => {
  it('takes a query literally', () => {
    expect('a-b (c)\n[d]* axb'.match(toPattern('A-b (c) [d]*')!)).toEqual(['a-b (c)\n[d]*']);
    expect('axb'.match(toPattern('a.b')!)).toBeNull();
  });

  it.each([
    ['A **strong** [*link*](https://x.test) and `a*b*c`', 'A strong link and a*b*c'],
    ['2 * 3 * 4, 5~10, snake_case, \\*', '2 * 3 * 4, 5~10, snake_case, *'],
    ['```py\nf(**a, **b)\n```', '\nf(**a, **b)\n'],
  ])('reads %j', (markdown, text) => expect(plainText(markdown)).toBe(text));

  it('reads values of any depth, with every digit, and without encoded files', () => {
    expect(valueText({ a: [1, null], image: 'A'.repeat(500) })).toBe('a\n1\nimage');
    expect(valueText('["Z\\u00fcrich", 9007199254740993123]')).toBe(
      '["Zürich", 9007199254740993123]',
    );
    expect(valueText(JSON.parse(`${'['.repeat(20_000)}"deep"${']'.repeat(20_000)}`))).toBe('deep');
  });

  it('gives ranges across inline elements, but not across blocks or in hidden labels', () => {
    const root = document.createElement('div');
    root.innerHTML =
      '<p>As<b>pen</b> as</p><p>pen</p><i class="sortie-hidden">aspen</i><u>aspen</u>ASPEN';
    expect(textRanges(root, /aspen/gi, 'u').map(String)).toEqual(['Aspen', 'ASPEN']);
  });
});
