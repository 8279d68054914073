import type { WireError } from './graph-events';

/** A task's or a run's failure. `isAbort` says that something else ended it. */
export interface Failure {
  readonly message: string;
  readonly isAbort: boolean;
}

/** A stored error is JSON text on the JS server, and the exception's `repr` on Python. */
function unpack(text: string): Exclude<WireError, string> {
  const repr = /^(\w+)\((?:(['"])(.*)\2)?\)$/s.exec(text);
  if (repr) return { name: repr[1], message: repr[3] };
  try {
    return { message: text, ...JSON.parse(text) };
  } catch {
    return { message: text };
  }
}

export function readFailure(error: WireError): Failure {
  const { name, error: type, message } = typeof error === 'string' ? unpack(error) : error;
  const kind = name ?? type ?? 'The run failed.';
  return {
    message: message || kind,
    isAbort:
      /^(AbortError|CancelledError|UserInterrupt)$/.test(kind) ||
      /^Abort(ed)?$/.test(message ?? ''),
  };
}
