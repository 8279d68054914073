import { TransportError } from 'ngx-sortie';
import type { Endpoints } from '../config';

/** What the page cannot do without each group of endpoints. */
const PURPOSES: Readonly<Record<Endpoints, string>> = {
  state: 'read a stored thread',
  history: 'read earlier checkpoints',
  runs: 'rejoin a run',
  threads: 'store or list threads',
};

/** The group that a path belongs to. The path that starts a run is in none: every server has it. */
export function endpointsOf(path: string): Endpoints | undefined {
  const [, name, rest] = /^\/threads\/[^/]+\/(state|history|runs)(.*)/.exec(path) ?? [];
  if (name === 'runs' && rest === '/stream') return undefined;
  return name === 'state' || name === 'history' || name === 'runs' ? name : 'threads';
}

/** The refusal that a server without these endpoints would give, in words that name the cause. */
export function missingEndpointsError(group: Endpoints): TransportError {
  const message = `This server cannot ${PURPOSES[group]}: its \`endpoints\` lack "${group}".`;
  return new TransportError(message, 'http', 405);
}
