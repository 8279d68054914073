// The words that the scripts are written in.
import { partsOfType } from './content.js';
import type { Turn } from './turn.js';
import type { Part, Reply } from './types.js';

export const text = (words: string): Part => ({ type: 'text', spans: [{ text: words }] });

export const call = (name: string, args: object = {}): Part => ({
  type: 'call',
  name,
  json: JSON.stringify(args),
});

export const say = (words: string): Reply => ({ parts: [text(words)] });

export const sayJson = (fields: object): Reply => say(JSON.stringify(fields));

/** Returns the first step that has a call still to make, or else the last step. */
export function nextStep({ called }: Turn, ...steps: Part[][]): Reply {
  const isDue = (step: Part[]) =>
    partsOfType(step, 'call').some(({ name }) => !called.includes(name));
  return { parts: steps.find(isDue) ?? steps.at(-1) ?? [] };
}

/** Writes a brief for another agent, which is slow if this turn is. */
export const brief = ({ isSlow }: Turn, words: string) =>
  isSlow ? `${words} Work slowly.` : words;
