import fc from 'fast-check';
import { ai, call, Wire } from './fixtures/wire';
import { GraphState } from './graph-state';

const file = (content: string) => ({ content });

describe('a state', () => {
  it('applies the reducers that are known', () => {
    const state = new GraphState(true);
    const todos = [{ content: 'Go', status: 'pending' }];
    expect(state.write({ todos, files: { a: file('1'), b: file('2') } })).toBe(false);
    expect(state.write({ files: { a: null }, async_tasks: { t: { thread_id: 't' } } })).toBe(false);
    expect(state.values).toEqual({
      todos,
      files: { b: file('2') },
      async_tasks: { t: { thread_id: 't' } },
    });
  });

  it.each([
    ['items', ['c']],
    ['total', 1],
    ['todos', ['a plain string']],
    ['files', { a: 'a plain string' }],
    ['ui', 'dark'],
  ])('does not guess at a write to %s', (key, write) => {
    const state = new GraphState(true);
    expect([state.write({ [key]: write }), state.values, state.keysToFetch]).toEqual([
      true,
      {},
      [key],
    ]);
  });

  it('asks for nothing when nothing that the server returns was written', () => {
    const state = new GraphState(false);
    expect(state.write({ files: {}, note: null, jumpTo: 'end', _private: 1 })).toBe(false);
  });

  it("waits for a child's starting value before it merges into it", () => {
    const state = new GraphState(false);
    expect([state.write({ files: { own: file('2') } }), state.values]).toEqual([true, {}]);
    state.merge({ files: { given: file('1') } });
    expect([state.values, state.keysToFetch]).toEqual([
      { files: { given: file('1'), own: file('2') } },
      [],
    ]);
  });

  it('only ever holds values that the server held, however late the replies are', () => {
    const anyStep = fc.oneof(fc.constantFrom('add', 'file'), fc.nat(3));
    const property = fc.property(fc.array(anyStep, { maxLength: 30, size: 'max' }), (steps) => {
      const state = new GraphState(true);
      const held: any[] = [{}];
      for (const [index, step] of steps.entries()) {
        const now = held.at(-1);
        if (step === 'add') {
          held.push({ ...now, items: [...(now.items ?? []), index] });
          state.write({ items: [index] });
        } else if (step === 'file') {
          held.push({ ...now, files: { ...now.files, [index]: file('') } });
          state.write({ files: { [index]: file('') } });
        } else state.merge(held.at(-1 - step) ?? {});
        expect(held.map(({ items }) => items)).toContainEqual(state.values['items']);
        expect(state.values['files']).toEqual(held.at(-1).files);
      }
    });
    fc.assert(property, { seed: 2027, numRuns: 100 });
  });
});

describe("a run's state", () => {
  it('is asked for after a write that is not known, and once more at the end', () => {
    const wire = new Wire().writes('count', { total: 1 });
    wire.take({ type: 'state', namespace: '', values: { total: 6, messages: [] } }).end();
    const need = { type: 'state', namespace: '', keys: ['total'] };
    expect(wire.needs).toEqual([false, true].map((isFinal) => ({ ...need, isFinal })));
    expect(wire.agent.state()).toEqual({ total: 6 });
  });
});

describe('progress', () => {
  const calling = (...ids: string[]) => {
    const wire = new Wire().commits('model', ai('m', '', ...ids.map((id) => call(id))));
    const calls = wire.agent.messages()[1]!.parts() as any[];
    return { wire, shown: () => [wire.agent, ...calls].map((each) => each.progress()) };
  };

  it('goes to the only call that is running', () => {
    const { wire, shown } = calling('a');
    wire.event('custom', '', 'Page 1');
    expect(shown()).toEqual([undefined, 'Page 1']);
  });

  it('goes to no call if it could be from several, unless it names one', () => {
    const { wire, shown } = calling('a', 'b');
    wire.event('custom', '', 'Page 1').event('custom', '', { tool_call_id: 'b' });
    expect(shown()).toEqual(['Page 1', undefined, { tool_call_id: 'b' }]);
  });
});

describe('a pushed component', () => {
  const gauge = (props: object, metadata = {}) => ({
    type: 'ui',
    id: 'g',
    name: 'gauge',
    props,
    metadata,
  });

  it('waits for its message, takes updates, and can be removed', () => {
    const wire = new Wire().event('custom', '', gauge({ a: 1 }, { message_id: 'm' }));
    wire.commits('talk', ai('m', 'See'));
    wire.event('custom', '', gauge({ b: 2 }, { message_id: 'm', merge: true }));
    expect(wire.lines).toEqual(['assistant: See', 'ui gauge: {"a":1,"b":2}']);
    expect(wire.event('custom', '', { type: 'remove-ui', id: 'g' }).lines).toEqual([
      'assistant: See',
    ]);
  });

  it('that names no message stays where it was pushed, also after a reload', () => {
    const stored = [ai('m', 'First'), ai('n', 'Second')];
    const wire = new Wire().commits('talk', stored[0]).writes('show', { ui: gauge({}) });
    const lines = ['assistant: First', 'ui gauge: {}', 'assistant: Second'];
    expect(wire.commits('talk', stored[1]).lines).toEqual(lines);
    expect(wire.reload(stored, { ui: [gauge({})] }).lines).toEqual(lines);
  });
});
