import { readFailure } from './errors';

describe('a stored error', () => {
  it.each([
    ["RuntimeError('The service is down.')", 'The service is down.'],
    ['{"name":"Error","message":"The service is down."}', 'The service is down.'],
    ['OpenAIRateLimitError("Account 123 is over its quota")', 'An internal error occurred'],
    ["APIError('Error code: 400', {'key': 'sk-1'})", 'An internal error occurred'],
  ])('%s says no more than its stream did', (stored, message) => {
    expect(readFailure(stored)).toEqual({ message, isAbort: false });
  });

  it.each(['CancelledError()', '{"name":"AbortError","message":"Abort"}'])(
    '%s is a stop',
    (stored) => {
      expect(readFailure(stored).isAbort).toBe(true);
    },
  );
});
