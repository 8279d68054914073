import fc from 'fast-check';
import { Place } from './place';

const event = (seq, event_id, text, timestamp = 1000): any => ({
  seq,
  event_id,
  params: { timestamp, data: { text } },
});

/** Numbers words as Python does, for one reader. Word `n` was said at the time `1000 + n`. */
function numbered(words: number[]) {
  return words.map((word, index) => {
    const repeats = words.slice(0, index).filter((each) => each === word).length;
    return event(index + 1, `${1000 + word}-0${repeats ? `.${repeats}` : ''}`, word);
  });
}

it('passes on no event twice or out of order, whatever a join leaves out or repeats', () => {
  const words = Array.from({ length: 60 }, (_, index) => index);
  const join = fc.record({
    slip: fc.integer({ min: -3, max: 3 }),
    at: fc.nat(55),
    read: fc.nat(40),
  });
  fc.assert(
    fc.property(fc.array(join), (joins) => {
      const place = new Place();
      const passed: number[] = [];
      for (const { slip, at, read } of [...joins, { slip: 0, at: 0, read: 60 }]) {
        const seam = Math.max(at, (passed.at(-1) ?? 0) + 1, 3);
        const sent = numbered([...words.slice(0, seam), ...words.slice(seam + slip)]);
        const since = place.join(event(0, 'synth:run', ''));
        for (const each of sent.slice(since, since + read)) {
          if (place.advance(each)) passed.push(each.params.data.text);
        }
      }
      expect(passed).toEqual(words.filter((word) => passed.includes(word)));
      expect(passed.at(-1)).toBe(59);
      if (joins.every(({ slip }) => slip <= 0)) expect(passed).toEqual(words);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('keeps equal tokens of one millisecond, away from a join', () => {
  const place = new Place();
  place.join(event(0, 'synth:run', ''));
  const ids = ['7-0', '7-0.1', '7-0', 'synth:run:input', '7-0.1', 'synth:run:input', '8-0'];
  expect(ids.filter((id) => place.advance(event(1, id, ' ')))).toEqual([...new Set(ids)]);
});
