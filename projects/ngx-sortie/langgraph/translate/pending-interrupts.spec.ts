import { ai, call, checkpoint, human, result, task, Wire } from './fixtures/wire';

const asks = { id: 'i', value: 'Sure?' };
const raise = (wire: Wire, namespace = '', interrupts: object[] = [asks]) =>
  wire.event('updates', namespace, { __interrupt__: interrupts });
const placesOf = ({ agent }: Wire) =>
  agent.interrupts().map((each) => [each.subagent()?.name, each.toolCall()?.id]);

describe('an interrupt', () => {
  it('stays where it was first raised, as every level above repeats it', () => {
    const wire = new Wire().commits('model', ai('m', '', task('a', 'Go')));
    wire.commits('tools:x|model', ai('n', '', call('c')));
    expect(placesOf(raise(raise(wire, 'tools:x')).end())).toEqual([['worker', 'c']]);
    expect(wire.needs).toEqual([]);
  });

  it('moves to the one call that is left when the others have returned', () => {
    const wire = raise(new Wire().commits('model', ai('m', '', call('a'), call('b'))));
    expect(placesOf(wire.commits('tools', result('a', 'Done')).end())).toEqual([[undefined, 'b']]);
    expect(wire.needs).toEqual([]);
  });

  it('is looked up if several calls could have asked it', () => {
    const round = ai('m', '', call('a'), call('b'));
    const wire = raise(new Wire().commits('model', round)).end();
    expect(wire.needs).toEqual([{ type: 'checkpoint', namespace: '' }]);
    const tasks = [[], [asks]].map((interrupts, at) => ({
      id: `${at}`,
      name: 'tools',
      path: ['__pregel_push', at],
      interrupts,
    }));
    wire.take({
      type: 'checkpoint',
      namespace: '',
      checkpoint: checkpoint({ messages: [round] }, ...tasks),
    });
    expect(placesOf(wire)).toEqual([[undefined, 'b']]);
  });

  it('of a restored child shows only once its call is known', () => {
    const waiting = { id: 'x', name: 'tools', path: ['__pregel_push', 0], interrupts: [asks] };
    const page = new Wire().reload([ai('m', '', task('a', 'Go'))], {}, waiting);
    expect(placesOf(page)).toEqual([]);
    const child = checkpoint({ messages: [human('Go'), ai('n', '', call('c'))] });
    page.take({ type: 'checkpoint', namespace: 'tools:x', checkpoint: child });
    expect(placesOf(page)).toEqual([['worker', 'c']]);
  });

  it('is not pending while the run that answered it goes on', () => {
    const wire = new Wire();
    const stored = checkpoint(
      { messages: [wire.question] },
      { id: 'x', name: 'ask', interrupts: [asks] },
    );
    wire.take({ type: 'thread', checkpoint: stored, run: { status: 'running', answered: ['i'] } });
    expect(placesOf(wire)).toEqual([]);
  });

  it('that a resume leaves is in doubt until it is raised again', () => {
    const other = { id: 'j', value: 'And?' };
    const wire = raise(new Wire(), '', [asks, other]);
    wire.take({ type: 'resumed', answers: { i: { type: 'value', value: true } } });
    expect(wire.translator.hasUnconfirmedInterrupts).toBe(true);
    expect(raise(wire, '', [other]).translator.hasUnconfirmedInterrupts).toBe(false);
    expect(wire.agent.interrupts().map(({ id }) => id)).toEqual(['j']);
  });
});
