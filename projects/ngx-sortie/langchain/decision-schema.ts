import type { Decision } from 'ngx-sortie';

/** As much of a JSON Schema as it takes to find the decisions in it. */
interface Schema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
  readonly const?: unknown;
  readonly oneOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
}

const DECISIONS: readonly Decision[] = ['approve', 'edit', 'reject', 'respond'];

/**
 * Finds the allowed decisions, and the schema of the tool's arguments, in the schema of a
 * `per_call` approval's answer. Nothing else in the request has them.
 */
export function readDecisionSchema(schema: unknown): {
  decisions?: readonly Decision[];
  argsSchema?: unknown;
} {
  if (typeof schema !== 'object' || schema === null) return {};
  const root: Schema = schema;
  const { $defs } = root;
  const resolve = (each: Schema | undefined): Schema | undefined =>
    each?.$ref ? $defs?.[each.$ref.replace('#/$defs/', '')] : each;
  const property = (owner: Schema | undefined, name: string): Schema | undefined =>
    resolve(resolve(owner)?.properties?.[name]);

  const options = root.oneOf ?? root.anyOf ?? [root];
  const optionFor = (decision: Decision): Schema | undefined =>
    options.find((option) => property(option, 'type')?.const === decision);
  const decisions = DECISIONS.filter(optionFor);
  const args = property(property(optionFor('edit'), 'edited_action'), 'args');
  return {
    decisions: decisions.length > 0 ? decisions : undefined,
    // The arguments' own schema can refer to other definitions.
    argsSchema: args && $defs ? { ...args, $defs } : args,
  };
}
