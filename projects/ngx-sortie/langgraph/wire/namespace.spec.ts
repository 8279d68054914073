import { childOf, nodeOf, parentOf, taskOf } from './namespace';

describe('a namespace', () => {
  it.each([
    ['tools:a', '', 'tools', 'tools:a'],
    ['tools:a|1', '', 'tools', 'tools:a'],
    ['lead:a|2|tools:b', 'lead:a|2', 'tools', 'lead:a|2|tools:b'],
    ['lead:a|study:b|10', 'lead:a', 'study', 'lead:a|study:b'],
  ])('%s is under %j, in the node %s and the task %s', (namespace, ...expected) => {
    expect([parentOf(namespace), nodeOf(namespace), taskOf(namespace)]).toEqual(expected);
  });

  it('is made from a task', () => {
    const task = { name: 'tools', id: 'b' };
    expect([childOf('', task), childOf('lead:a', task)]).toEqual(['tools:b', 'lead:a|tools:b']);
  });
});
