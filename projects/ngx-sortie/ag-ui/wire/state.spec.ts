import fc from 'fast-check';
import { nextState, patchBetween } from './state';

describe('the state', () => {
  it('is rebuilt from the patch between any two values', () => {
    const key = fc.constantFrom('a', 'b', 'a/b', '~', '', '-', '0');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, 0, 1, '', 'x', false),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { noNullPrototype: true }),
      ),
    }));
    const property = fc.property(value, value, (before, after) => {
      const delta = patchBetween(before, after);
      expect(nextState(before, { type: 'STATE_DELTA', delta })).toEqual(after);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });

  it("drops a copy of the conversation, and keeps an app's own `messages`", () => {
    const after = (messages: unknown) =>
      nextState({}, { type: 'STATE_SNAPSHOT', snapshot: { messages } });
    expect(after([{ type: 'human', content: 'Hi' }])).toEqual({});
    expect(after(['Low fuel'])).toEqual({ messages: ['Low fuel'] });
  });
});
