import { ai, human, Wire } from './fixtures/wire';

describe('a human message that a node writes', () => {
  it("is the node's reply if its model wrote the words, also after a reload", () => {
    const stored = human('h', 'Make it shorter.');
    const wire = new Wire().says('critic:a', ai('m', stored.content)).commits('critic', stored);
    for (const { lines, agent } of [wire, wire.reload([stored])]) {
      expect([lines, agent.messages()[1]!.name()]).toEqual([
        ['assistant: Make it shorter.'],
        'critic',
      ]);
    }
  });

  it("is the node's reply if the node signs it", () => {
    const wire = new Wire().commits('scout', { ...human('h', 'Open.'), name: 'scout' });
    expect(wire.lines).toEqual(['assistant: Open.']);
  });

  it("is otherwise the user's, such as an answer to a question", () => {
    expect(new Wire().commits('ask', human('h', 'Denver')).lines).toEqual(['user: Denver']);
  });
});
