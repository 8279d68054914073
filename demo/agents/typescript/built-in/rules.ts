import { randomUUID } from 'node:crypto';
import type { BaseMessage } from '@langchain/core/messages';
import { renderTemplate } from '@langchain/core/prompts';
import vocabulary from '../../shared/rules/vocabulary.json' with { type: 'json' };
import { readSituation } from './situation.js';

/** One way to handle a request. The format is described in `shared/rules/README.md`. */
export interface Rule {
  when?: string;
  needs?: string;
  steps: Step[];
}

interface Step {
  say?: string | string[];
  reasoning?: string;
  citations?: { title: string; url: string }[];
  image?: string;
  hold?: number;
  calls?: { name: string; id?: string; each?: string; args: object }[];
}

/** A step with its templates filled in. */
export interface Reply extends Omit<Step, 'say' | 'calls'> {
  text: string;
  calls: { id: string; name: string; args: unknown }[];
}

type Scope = Record<string, unknown>;

/** The next step of the first rule that fits the conversation. */
export function decide(rules: Rule[], messages: BaseMessage[]): Reply {
  const situation = readSituation(messages);
  const rule = rules.find(
    ({ when = '', needs }) =>
      new RegExp(when, 'is').test(situation.request) && (!needs || items(situation[needs]).length),
  );
  const step: Step = rule?.steps[situation.step] ?? { say: vocabulary.afterword };
  const { say = '', calls = [], ...rest } = step;
  return {
    ...rest,
    text: renderTemplate([say].flat().join('\n'), 'mustache', situation).trim(),
    calls: calls.flatMap(({ name, id, each, args }) =>
      (each ? items(situation[each]) : [{}]).map((item) => ({
        id: id ?? `call_${randomUUID().slice(0, 8)}`,
        name,
        args: fill(args, { ...situation, ...item }),
      })),
    ),
  };
}

function items(value: unknown): Scope[] {
  return Array.isArray(value) ? value : value ? [{}] : [];
}

function fill(value: unknown, scope: Scope): unknown {
  if (typeof value === 'string') return renderTemplate(value, 'mustache', scope);
  if (Array.isArray(value)) return value.map((item) => fill(item, scope));
  if (typeof value !== 'object' || !value) return value;
  if ('from' in value) return scope[String(value.from)];
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item, scope)]));
}
