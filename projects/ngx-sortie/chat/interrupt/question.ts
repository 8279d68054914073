import type { BrowserToolCall, Question } from 'ngx-sortie';
import { isRecord } from '../value/present';

/** What a form can make of an interrupt of any shape. */
export interface Asked {
  /** The question in words, if it has any. */
  readonly prompt: string | undefined;
  /** The rest of its payload. */
  readonly details: unknown;
  /** Answers that it offers. */
  readonly choices: readonly unknown[];
  /** Whether those are the only answers. */
  readonly isClosed: boolean;
  /** Whether the answer must be something other than text. */
  readonly wantsJson: boolean;
}

const PROMPT_KEYS = ['question', 'prompt', 'message'];
const CHOICE_KEYS = ['options', 'choices'];

const isText = (value: unknown): value is string => typeof value === 'string';

/** Finds the words and the choices in an interrupt. Whatever else it holds is left in `details`. */
export function readQuestion(interrupt: Question | BrowserToolCall): Asked {
  const value = interrupt.kind === 'question' ? interrupt.value : interrupt.args;
  const given = interrupt.kind === 'question' ? interrupt.responseSchema : undefined;
  const schema = isRecord(given) ? given : {};
  const allowed = schema['type'] === 'boolean' ? [true, false] : schema['enum'];

  let prompt = isText(value) ? value : interrupt.description;
  let choices: readonly unknown[] = Array.isArray(allowed) ? allowed : [];
  const rest: [string, unknown][] = [];
  for (const [key, each] of isRecord(value) ? Object.entries(value) : []) {
    const isList = Array.isArray(each) && each.every(isText);
    if (PROMPT_KEYS.includes(key) && isText(each) && each === (prompt ?? each)) prompt = each;
    else if (CHOICE_KEYS.includes(key) && isList && choices.length === 0) choices = each;
    else if (key !== 'type' || each !== interrupt.name) rest.push([key, each]);
  }
  const whole = isText(value) ? undefined : value;
  return {
    prompt,
    details: isRecord(value) ? Object.fromEntries(rest) : whole,
    choices,
    isClosed: choices === allowed && choices.length > 0,
    wantsJson: (schema['type'] ?? 'string') !== 'string',
  };
}
