import type { ErrorObject } from 'openai/resources/shared';

/** The error of both OpenAI APIs. */
export function quotaError(message: string) {
  const code = 'insufficient_quota';
  const error = { message, type: code, code, param: null } satisfies ErrorObject;
  return { status: 429, body: { error } };
}
