import fc from 'fast-check';
import { SubagentTracker } from './subagent-tracker';

function setUp(descriptions: Record<string, string>, ordinaryCalls: string[] = []) {
  const cards: Record<string, string[]> = {};
  const methods: Record<string, string> = {};
  const tracker = new SubagentTracker<string>({
    deliver: (id, chunk) => (cards[id] ??= []).push(chunk),
    attribute: (stream, method) => (methods[stream] = method),
  });
  tracker.register(
    Object.entries(descriptions).map(([id, description]) => ({ id, description, name: 'worker' })),
    ordinaryCalls,
  );
  const speak = (stream: string, seed: string, agentName: string | null = 'worker') =>
    tracker.push(stream, `${stream} speaks`, () => ({ seed, agentName }));
  return { tracker, cards, methods, speak };
}

describe('SubagentTracker', () => {
  it('follows an exact link, whatever the seed says', () => {
    const { tracker, cards, speak } = setUp({ a: 'KASE', b: 'KDEN' });
    tracker.link('one', 'b');
    speak('one', 'KASE');
    expect(cards).toEqual({ b: ['one speaks'] });
  });

  it('binds an equal description at once, and replays what it held in order', () => {
    const { tracker, cards, methods, speak } = setUp({ a: 'KASE', b: 'KDEN' });
    tracker.push('one', 'first');
    tracker.push('one', 'second');
    expect(cards).toEqual({});
    speak('one', 'KDEN');
    expect(cards).toEqual({ b: ['first', 'second', 'one speaks'] });
    expect(methods).toEqual({ one: 'description' });
  });

  it('prefers an equal description to a containing one', () => {
    const { cards, speak } = setUp({ a: 'KASE', b: 'KASE weather' });
    speak('two', 'KASE weather');
    speak('one', 'KASE');
    expect(cards).toEqual({ a: ['one speaks'], b: ['two speaks'] });
  });

  it('binds by containment either way', () => {
    const { cards, methods, speak } = setUp({ a: 'Check KASE', b: 'Check KDEN, and be brief' });
    speak('one', 'Context. Check KASE. Thanks.');
    speak('two', 'Check KDEN');
    expect(cards).toEqual({ a: ['one speaks'], b: ['two speaks'] });
    expect(methods).toEqual({ one: 'containment', two: 'containment' });
  });

  it('tells wrapped, overlapping descriptions apart by elimination', () => {
    const { cards, speak } = setUp({ a: 'KASE', b: 'KASE weather' });
    speak('two', '<KASE weather>');
    speak('one', '<KASE>');
    expect(cards).toEqual({ a: ['one speaks'], b: ['two speaks'] });
  });

  it('narrows equal descriptions by the agent name', () => {
    const { tracker, cards, speak } = setUp({ a: 'KASE' });
    tracker.register([{ id: 'b', name: 'analyst', description: 'KASE' }]);
    speak('two', 'KASE', 'analyst');
    expect(cards).toEqual({ b: ['two speaks'] });
  });

  it('leaves twins unbound until their results tell them apart', () => {
    const { tracker, cards, methods, speak } = setUp({ a: 'KASE', b: 'KASE' });
    for (const stream of ['two', 'one']) {
      speak(stream, 'KASE');
      tracker.push(stream, 'end', () => ({ finalText: `I am ${stream}` }));
    }
    tracker.finish('a', 'I am one');
    expect(cards).toEqual({});
    tracker.finish('b', 'I am two');
    expect(cards).toEqual({ a: ['one speaks', 'end'], b: ['two speaks', 'end'] });
    expect(methods['two']).toBe('result');
  });

  it('gives no card to a graph that an ordinary tool runs on the same words', () => {
    const { tracker, cards, speak } = setUp({ a: 'KASE' }, ['consult']);
    speak('tool', 'KASE', null);
    speak('one', 'KASE', null);
    tracker.close();
    expect(cards).toEqual({});
  });

  it('does not offer a dispatch of an earlier run', () => {
    const { tracker, cards, speak } = setUp({ old: 'KASE' });
    tracker.close();
    tracker.register([{ id: 'new', name: 'worker', description: 'KASE' }]);
    speak('one', 'KASE');
    expect(cards).toEqual({ new: ['one speaks'] });
  });

  it('refuses to hold more than 200,000 chunks', () => {
    const { tracker } = setUp({ a: 'KASE' });
    for (let count = 0; count < 200_000; count++) tracker.push('one', '');
    expect(() => tracker.push('one', '')).toThrow('More than 200000 chunks');
  });

  it('never misplaces or loses a chunk, in any interleaving', () => {
    const rewrites = {
      none: (text: string) => text,
      wrapped: (text: string) => `Context. ${text} Be brief.`,
      replaced: (_: string, id: number) => `Errand number ${id}`,
    };
    const child = fc.record({
      description: fc.constantFrom('KASE', 'KASE weather', 'weather', 'KDEN', 'KASE and KDEN'),
      rewrite: fc.constantFrom(...Object.values(rewrites)),
      name: fc.constantFrom('worker', 'analyst'),
      isOrdinary: fc.constantFrom(false, false, false, true),
      isLinked: fc.boolean(),
      result: fc.constantFrom('done', 'all done', 'finished', 'over'),
      length: fc.integer({ min: 1, max: 4 }),
    });
    const run = fc.record({
      children: fc.array(child, { minLength: 1, maxLength: 6 }),
      hasLinks: fc.boolean(),
      hasNames: fc.boolean(),
      order: fc.infiniteStream(fc.nat()),
    });

    let boundWithoutLink = 0;
    const property = fc.property(run, ({ children, hasLinks, hasNames, order }) => {
      const { tracker, cards } = setUp({});
      const all = children.map((each, index) => ({
        ...each,
        id: `${index}`,
        sent: [] as string[],
      }));
      tracker.register(
        all.filter((each) => !each.isOrdinary),
        all.filter((each) => each.isOrdinary).map(({ id }) => id),
      );

      const scripts = all.map((each, index) => {
        const stream = `tools:${each.id}`;
        const push = (clues: object) => () => {
          each.sent.push(`${each.id}.${each.sent.length}`);
          tracker.push(stream, each.sent.at(-1)!, () => clues);
        };
        const agentName = hasNames ? (each.isOrdinary ? 'root' : each.name) : null;
        const link = () => tracker.link(stream, each.isOrdinary ? null : each.id);
        return [
          ...(hasLinks && each.isLinked ? [link] : []),
          push({ seed: each.rewrite(each.description, index) }),
          ...Array.from({ length: each.length }, () => push({ agentName })),
          push({ finalText: each.result }),
          () => tracker.finish(each.id, each.result),
        ];
      });
      for (let open = scripts; open.length > 0; open = open.filter(({ length }) => length > 0)) {
        open[order.next().value % open.length]!.shift()!();
      }
      tracker.close();

      for (const { id, sent, isOrdinary, isLinked } of all) {
        if (cards[id] || (hasLinks && isLinked && !isOrdinary)) expect(cards[id]).toEqual(sent);
        if (cards[id] && !hasLinks) boundWithoutLink++;
      }
    });
    fc.assert(property, { seed: 2027, numRuns: 20_000 });
    expect(boundWithoutLink).toBeGreaterThan(10_000);
  });
});
