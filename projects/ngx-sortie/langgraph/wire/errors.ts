import type { WireError } from './graph-events';

/** A task's or a run's failure. `isAbort` says that something else ended it. */
export interface Failure {
  readonly message: string;
  readonly isAbort: boolean;
}

/**
 * The Python server streams the text of only these exceptions, because others can hold a provider's
 * private words. It stores the text of all, and a reload must show no more than the stream did.
 */
const STREAMED_IN_FULL =
  /^(Value|Type|Key|Attribute|Runtime|(Graph)?Recursion|Timeout|InvalidUpdate|EmptyInput)Error$/;
const MASKED = 'An internal error occurred';

/** A stored error is JSON text on the JS server, and the exception's `repr` on Python. */
function unpack(text: string): Exclude<WireError, string> {
  const [, name, args] = /^([\w.]+)\((.*)\)$/s.exec(text) ?? [];
  if (name) {
    const message = /^(['"])(.*)\1$/s.exec(args ?? '')?.[2] ?? args;
    return { name, message: STREAMED_IN_FULL.test(name) ? message : MASKED };
  }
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
