import type { AgentError } from 'ngx-sortie';

const UNREACHABLE = 'The server cannot be reached.';

const BY_CODE: ReadonlyMap<string | undefined, string> = new Map([
  ['network', UNREACHABLE],
  ['deleted', 'This chat was deleted, or does not exist.'],
  ['outdated', 'This chat is busy somewhere else. Try again in a moment.'],
  ['already-answered', 'Already answered in another tab or on another device.'],
  ['unknown-outcome', 'The connection was lost, and it is not known how this ended.'],
  ['stop-pending', 'Stop has not reached the server yet. It is sent when the connection is back.'],
  ['stop-failed', 'The server was not stopped, and may still be working.'],
]);

const BY_STATUS: Readonly<Record<number, string>> = {
  401: 'You are not signed in, or your session has expired.',
  403: 'You are not allowed to do this.',
  404: 'The server does not know this chat or assistant.',
  413: 'The message is too large for the server.',
  429: 'The server is busy. Try again in a moment.',
  502: UNREACHABLE,
  503: UNREACHABLE,
  504: UNREACHABLE,
};

/** A failure in a user's words. A run's own error has no words but the server's. */
export function describeError({ code, status = 0, message }: AgentError): string {
  if (code !== 'http') return BY_CODE.get(code) ?? message;
  const isRefusal = status >= 400 && status < 500;
  return (
    BY_STATUS[status] ?? (isRefusal ? 'The server did not accept this.' : 'The server failed.')
  );
}
