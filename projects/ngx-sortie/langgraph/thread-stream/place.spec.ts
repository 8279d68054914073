import fc from 'fast-check';
import { Place } from './place';

it('passes on no event twice or out of order, whatever each connection leaves out', () => {
  const connection = fc.record({ lost: fc.nat(3), lostAt: fc.nat(30), length: fc.nat(12) });
  fc.assert(
    fc.property(fc.array(connection), (connections) => {
      const ids = Array.from({ length: 30 }, (_, index) => `${1000 + index}-0`);
      const place = new Place();
      const passed: string[] = [];
      for (const { lost, lostAt, length } of [...connections, { lost: 0, lostAt: 0, length: 30 }]) {
        const since = place.offset;
        // Only what the server had not stored yet can be lost.
        const sent = ids.toSpliced(Math.max(lostAt, ids.indexOf(passed.at(-1)!) + 1), lost);
        for (const [index, id] of sent.slice(since, since + length).entries())
          if (place.advance(since + index + 1, id)) passed.push(id);
      }
      expect(passed).toEqual([...new Set(passed)].sort());
      expect(passed.at(-1)).toBe(ids.at(-1));
    }),
    { seed: 1 },
  );
});

it('tells apart the events of one millisecond', () => {
  const place = new Place();
  const ids = ['7-0', '7-0.1', '7-0', '7-0.1', '7-0.2', 'synth:run:lc', '8-0'];
  expect(ids.filter((id) => place.advance(0, id))).toEqual([...new Set(ids)]);
});
