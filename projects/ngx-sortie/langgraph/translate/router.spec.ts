import fc from 'fast-check';
import { ai, call, human, result, task, Wire } from './fixtures/wire';

const SENT = { langgraph_triggers: ['__pregel_push'] };
const dispatching = (...calls: object[]) => new Wire().commits('model', ai('root', '', ...calls));
const two = () => dispatching(task('a', 'Do alpha.'), task('b', 'Do bravo.'));
const textsOf = (wire: Wire) =>
  wire.cards.map((card) => card.messages().map((each) => each.text()));

describe('a child stream', () => {
  it('is linked by its lifecycle event, with no request', () => {
    const wire = two().event('lifecycle', 'tools:x', { event: 'started', tool_call_id: 'b' });
    wire.says('tools:x|model:1', ai('m', 'Bravo'));
    expect([textsOf(wire), wire.needs]).toEqual([[[], ['Bravo']], []]);
  });

  it('is linked by the call id in its chunks, with what came before them', () => {
    const wire = two().writes('tools:x|setup', { todos: [{ content: 'Go', status: 'pending' }] });
    wire.says('tools:x|model:1', ai('m', 'Bravo'), { lc_tool_call_id: 'b' });
    expect([textsOf(wire), wire.needs]).toEqual([[[], ['Bravo']], []]);
    expect(wire.cards[1]!.state()).toHaveProperty('todos');
  });

  it('belongs to the only open call', () => {
    const wire = dispatching(task('a', 'Do alpha.')).says('tools:x|model:1', ai('m', 'Alpha'));
    expect([textsOf(wire), wire.needs]).toEqual([[['Alpha']], []]);
  });

  it('is matched by its seed where the server gives no link, and nothing overtakes it', () => {
    const wire = two().says('tools:x|model:1', ai('m', 'Bravo'));
    wire.says('tools:y|model:1', ai('n', 'Alpha')).commits('tools', result('b', 'Done'));
    expect(wire.needs).toEqual(
      ['tools:x', 'tools:y'].map((namespace) => ({ type: 'seed', namespace })),
    );
    wire.seed('tools:y', { messages: [human('s', 'Do alpha.')] });
    expect(wire.lines).toEqual(['@worker running', '@worker running']);
    wire.seed('tools:x', { messages: [human('t', 'Do bravo.')] });
    expect(textsOf(wire)).toEqual([['Alpha'], ['Bravo']]);
    expect(wire.cards[1]!.status()).toBe('complete');
  });

  it('is held while its seed fits two calls, until the result of its task names one', () => {
    const wire = dispatching(task('a', 'Same.'), task('b', 'Same.'));
    wire
      .says('tools:x|model:1', ai('m', 'Mine'))
      .seed('tools:x', { messages: [human('s', 'Same.')] });
    expect(textsOf(wire)).toEqual([[], []]);
    wire.says('tools:x', result('b', 'Reported'), SENT);
    expect(textsOf(wire)).toEqual([[], ['Mine']]);
  });

  it('is not linked by a result of a task that runs several calls', () => {
    const wire = two().says('tools:x|model:1', ai('m', 'Whose?')).seed('tools:x');
    wire.says('tools:x', result('a', 'One')).says('tools:x', result('b', 'Two'));
    expect(textsOf(wire)).toEqual([[], []]);
  });

  it('is matched by its last words on a server that gives no state either', () => {
    const wire = two().says('tools:x|model:1', ai('m', 'Bravo')).seed('tools:x');
    wire.commits('tools:x|model', ai('m', 'Bravo'));
    wire.commits('tools', result('a', 'Alpha'), result('b', 'Bravo'));
    expect(textsOf(wire)).toEqual([[], ['Bravo']]);
  });

  it("is not taken for the restored round's when a replay begins in an earlier one", () => {
    const page = new Wire().reload([ai('root', '', task('late', 'Later.'))]);
    page.take({ type: 'rejoined' }).says('tools:early|model:1', ai('m', 'Earlier'));
    expect(textsOf(page)).toEqual([[]]);
  });

  it('of an ordinary tool shows inside its call, and gets no card', () => {
    const wire = dispatching(call('c', 'ask')).says('tools:x|model:1', ai('m', 'Thinking'));
    wire.commits('tools', result('c', 'Answer'));
    expect(wire.lines).toEqual(['ask({"q":"c"}) complete: Answer', '  assistant: Thinking']);
    expect(wire.cards).toEqual([]);
  });

  it('of a model that a tool calls itself does too', () => {
    const wire = dispatching(call('c', 'ask')).says('tools:x', ai('m', 'Summing up'));
    expect(wire.lines).toEqual(['ask({"q":"c"}) running', '  assistant: Summing up']);
  });

  it('lands on its own card, however the streams and the seeds interleave', () => {
    const names = ['alpha', 'bravo', 'charlie'];
    const steps = names.flatMap((name) => [name, name, name, `seed ${name}`]);
    const anyOrder = fc.shuffledSubarray(steps, { minLength: steps.length });
    const property = fc.property(anyOrder, (order) => {
      const wire = dispatching(...names.map((name) => task(name, `Do ${name}.`)));
      const seed = (name: string) =>
        wire.seed(`tools:${name}`, { messages: [human(name, `Do ${name}.`)] });
      for (const step of order) {
        if (step.startsWith('seed')) seed(step.slice(5));
        else wire.says(`tools:${step}|model:1`, ai(`m-${step}`, step[0]));
      }
      names.forEach(seed);
      expect(textsOf(wire)).toEqual([['aaa'], ['bbb'], ['ccc']]);
    });
    fc.assert(property, { seed: 2027, numRuns: 60 });
  });
});

describe('a malformed event', () => {
  it('is skipped with a warning', () => {
    const wire = new Wire().event('updates', '', null).commits('model', ai('m', 'Fine'));
    expect([wire.lines, wire.warnings]).toEqual([
      ['assistant: Fine'],
      [expect.stringContaining('updates')],
    ]);
  });
});
