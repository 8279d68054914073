import { toAgentError, TransportError } from 'ngx-sortie';

/** The server sent nothing for longer than is allowed. */
export class SilenceError extends TransportError {
  constructor() {
    super('The agent server did not answer in time.', 'network');
  }
}

/** Names a failure of the network, and keeps what the platform threw as its cause. */
export function networkError(what: string, cause: unknown): TransportError {
  const message = `${what} (${toAgentError(cause).message}).`;
  return new TransportError(message, 'network', undefined, { cause });
}

/** The error for a response that is not a success. Servers put their reason in a JSON field. */
export function responseError(status: number, body: string): TransportError {
  try {
    const { detail, message }: { detail?: unknown; message?: unknown } = JSON.parse(body);
    const reason = [detail, message].find((each) => typeof each === 'string');
    return TransportError.fromStatus(status, reason ?? body);
  } catch {
    return TransportError.fromStatus(status, body);
  }
}

/** Whether the server turned a request down, so that sending it again would not help. */
export function isRefusal(error: unknown): boolean {
  const status = error instanceof TransportError ? (error.status ?? 0) : 0;
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}
