import { isDevMode } from '@angular/core';
import type { StandardSchemaV1 } from '@standard-schema/spec';

/** Tools return objects as JSON text on most wires. */
function parseJsonText(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** The value as its schema yields it, or `undefined` if it does not fit, so that types never lie. */
export function checked(
  raw: unknown,
  schema: StandardSchemaV1 | undefined,
  label: string,
): unknown {
  const value = parseJsonText(raw);
  if (!schema || raw === undefined) return value;

  let problem = '';
  for (const candidate of new Set([raw, value])) {
    const result = schema['~standard'].validate(candidate);
    if (result instanceof Promise) problem = 'asynchronous schemas are not supported';
    else if (result.issues) problem = result.issues.map((issue) => issue.message).join('; ');
    else return result.value;
  }
  if (isDevMode()) console.warn(`ngx-sortie: ${label} does not fit its schema: ${problem}`);
  return undefined;
}
