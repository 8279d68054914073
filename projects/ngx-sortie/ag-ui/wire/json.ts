/** Whether a value is a JSON object. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value that a text holds as JSON, or else the text. */
export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The fields of the JSON object that a text holds, if it holds one. */
export function fieldsOf(text: unknown): Record<string, unknown> {
  const value = typeof text === 'string' ? jsonOrText(text) : undefined;
  return isRecord(value) ? value : {};
}
