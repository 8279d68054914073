import { IdCounter } from './id-counter';

function reported(ids: string, prefix = 'run_event_'): string[] {
  const counter = new IdCounter();
  return ids.split(' ').filter((id) => counter.skips(prefix + id));
}

describe('IdCounter', () => {
  it('reports each hole that a rejoin then fills', () => {
    expect(reported('1 3 5 7 11 7 9 11 13 19 13 15 17 19')).toEqual(['11', '19']);
  });

  it('stops counting when a hole is still there after a rejoin', () => {
    expect(reported('0 1 2 3 5 3 5 6 7 8 9 12', '')).toEqual(['5']);
  });

  it.each(['0 2 3 4 5 6 9', '100-0 100-1 100-2 100-3 101-0 101-5', 'a b c d e'])(
    'leaves alone ids that do not count evenly: %s',
    (ids) => expect(reported(ids, '')).toEqual([]),
  );
});
