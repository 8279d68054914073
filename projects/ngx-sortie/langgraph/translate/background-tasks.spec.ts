import { ai, call, result, Wire } from './fixtures/wire';

const start = (id: string) =>
  call(id, 'start_async_task', { subagent_type: 'watch', description: id });
const record = (id: string, status = 'running') => ({ [id]: { thread_id: id, status } });
const launched = (words: string, records: object) =>
  new Wire()
    .commits('model', ai('m', '', start('a')))
    .says('tools:1', result('a', words))
    .writes('tools', { messages: [result('a', words)], async_tasks: records });
const stateOf = (wire: Wire) => [wire.cards[0]?.status(), wire.translator.threadOf('a')];

describe('a background task', () => {
  it.each(['Launched async subagent. task_id: t1', 'Job t1 is under way', 'On it.'])(
    'is known by its record, live and later, when the result says %j',
    (words) => {
      const wire = launched(words, record('t1'));
      expect(stateOf(wire)).toEqual(['running', 't1']);
      const page = wire.reload([ai('m', '', start('a')), result('a', words)], {
        async_tasks: record('t1'),
      });
      expect([page.translator.threadOf('a'), page.needs]).toEqual([
        't1',
        [{ type: 'task', subagentId: 'a' }],
      ]);
    },
  );

  it('is known by the wording if the state has no record', () => {
    expect(stateOf(launched('Launched async subagent. taskId: t1', {}))).toEqual(['running', 't1']);
  });

  it('has failed if there is neither', () => {
    const wire = launched('No such agent.', {});
    expect([...stateOf(wire), wire.cards[0]!.error()?.message]).toEqual([
      'error',
      undefined,
      'No such agent.',
    ]);
  });

  it("follows the parent's record if its own thread cannot be read", () => {
    const wire = launched('On it.', record('t1')).take({
      type: 'task-unreachable',
      subagentId: 'a',
    });
    wire.writes('check', { async_tasks: record('t1', 'success') });
    expect(wire.cards[0]!.status()).toBe('complete');
  });
});
