import { isRefusal } from 'ngx-sortie/http';
import { endpointsOf, missingEndpointsError } from './endpoints';

it.each([
  ['/threads/t/runs/stream', undefined],
  ['/threads/t/runs?limit=10', 'runs'],
  ['/threads/t/runs/r/stream?cancel_on_disconnect=0', 'runs'],
  ['/threads/t/runs/r/cancel?wait=1', 'runs'],
  ['/threads/t/state', 'state'],
  ['/threads/t/state/checkpoint', 'state'],
  ['/threads/t/history', 'history'],
  ['/threads/state', 'threads'],
  ['/threads/search', 'threads'],
  ['/threads', 'threads'],
  ['/info', 'threads'],
])('%s belongs to %s', (path, group) => {
  expect(endpointsOf(path)).toBe(group);
});

it('refuses as a server would, so that nothing tries again', () => {
  const error = missingEndpointsError('runs');
  expect(isRefusal(error)).toBe(true);
  expect(error.message).toContain('cannot rejoin a run');
});
