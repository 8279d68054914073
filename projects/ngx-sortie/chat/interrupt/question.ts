import type { BrowserToolCall, Question } from 'ngx-sortie';
import type { ChatStrings } from '../strings/strings';
import { isRecord } from '../value/present';
import { toFields } from './fields';
import { resolveSchema } from './schema';

/** An answer that takes one click. */
export interface Choice {
  readonly shown: unknown;
  readonly answer: unknown;
}

/** What a form can make of an interrupt of any shape. */
export interface Asked {
  /** The question in words, if it has any. */
  readonly prompt: string | undefined;
  /** The rest of its payload. */
  readonly details: unknown;
  /** Answers that it offers. */
  readonly choices: readonly Choice[];
  /** Whether those are the only answers. */
  readonly isClosed: boolean;
  /** The schema of the answer, unless it allows anything. */
  readonly schema: unknown;
}

const PROMPT_KEYS = ['question', 'prompt', 'message'];
const CHOICE_KEYS = ['options', 'choices'];

const isText = (value: unknown): value is string => typeof value === 'string';

/** Finds the words and the choices in an interrupt. Whatever else it holds is left in `details`. */
export function readQuestion(interrupt: Question | BrowserToolCall): Asked {
  const value = interrupt.kind === 'question' ? interrupt.value : interrupt.args;
  const given = interrupt.kind === 'question' ? interrupt.responseSchema : undefined;
  const { type, enum: listed, properties } = resolveSchema(given);
  const schema = (type ?? listed ?? properties) ? given : undefined;
  const allowed = choicesOf(schema);
  const takesText = schema === undefined || type === 'string';

  let prompt = isText(value) ? value : interrupt.description;
  let choices = allowed;
  const rest: [string, unknown][] = [];
  for (const [key, each] of isRecord(value) ? Object.entries(value) : []) {
    const isList = Array.isArray(each) && each.every(isText) && takesText;
    if (PROMPT_KEYS.includes(key) && isText(each) && each === (prompt ?? each)) prompt = each;
    else if (CHOICE_KEYS.includes(key) && isList && choices.length === 0) {
      choices = each.map((answer) => ({ shown: answer, answer }));
    } else if (key !== 'type' || each !== interrupt.name) rest.push([key, each]);
  }
  const whole = isText(value) ? undefined : value;
  return {
    prompt,
    details: isRecord(value) ? Object.fromEntries(rest) : whole,
    choices,
    isClosed: allowed.length > 0,
    schema,
  };
}

/** A value as the words on its button. */
export function labelOf(choice: unknown, strings: ChatStrings): string {
  if (typeof choice === 'boolean') return choice ? strings.yes : strings.no;
  return isText(choice) ? choice : JSON.stringify(choice);
}

/** The answers of a schema that comes to a single choice, such as a boolean or `{ approved }`. */
function choicesOf(schema: unknown): Choice[] {
  const [field, ...others] = schema ? toFields(undefined, schema, '') : [];
  if (!field || others.length > 0) return [];
  return field.choices.map((shown) => ({
    shown,
    answer: field.path.reduceRight((value, key) => ({ [key]: value }), shown),
  }));
}
