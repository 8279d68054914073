import type { AgentError } from '../model/values';

const HTTP_CAUSES: Readonly<Record<number, string>> = {
  400: 'The server could not understand the request',
  401: 'You are not signed in, or your session has expired',
  403: 'You are not allowed to do this',
  404: 'The server does not know this agent or thread',
  409: 'This thread is busy with another run',
  413: 'The message is too large for the server',
  422: 'The server could not accept the request',
  429: 'The server is getting too many requests',
  502: 'The agent server cannot be reached',
  503: 'The agent server is unavailable',
  504: 'The agent server took too long to answer',
};

const MAX_DETAIL_LENGTH = 300;

/** What a transport throws to give `agent.error()` a code and a status. */
export class TransportError extends Error implements AgentError {
  override readonly name = 'TransportError';

  constructor(
    message: string,
    readonly code: string,
    readonly status?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** Names the cause of an HTTP error, followed by the server's words unless they are a web page. */
  static fromStatus(status: number, body = ''): TransportError {
    const cause = HTTP_CAUSES[status] ?? 'The server failed';
    const detail = body.trim().startsWith('<') ? '' : body.trim().slice(0, MAX_DETAIL_LENGTH);
    return new TransportError(`${cause} (HTTP ${status}). ${detail}`.trim(), 'http', status);
  }
}

/** Whether a failure came from the way to the server, and so says nothing about the work itself. */
export function isConnectionError({ code, status = 0 }: AgentError): boolean {
  return code === 'network' || (code === 'http' && status >= 502 && status <= 504);
}

/** Turns anything thrown into plain data. What was thrown is its `cause`, which JSON leaves out. */
export function toAgentError(thrown: unknown): AgentError {
  return Object.defineProperty(describe(thrown), 'cause', { value: thrown });
}

function describe(thrown: unknown): AgentError {
  if (thrown instanceof TransportError) {
    return { message: thrown.message, code: thrown.code, status: thrown.status };
  }
  // Some errors, such as those of Angular's `HttpClient`, have a message but are no `Error`.
  const hasMessage = typeof thrown === 'object' && thrown !== null && 'message' in thrown;
  return { message: String(hasMessage ? thrown.message : thrown) };
}
