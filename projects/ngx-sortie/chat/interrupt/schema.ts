import { isRecord } from '../value/present';

/** A JSON Schema, with its references followed and its alternatives reduced to one. */
export type Schema = Readonly<Record<string, unknown>>;

/** References can run in a circle. */
const MAX_STEPS = 8;

/** What a schema comes to for a form. `nullable` is set if it also allows `null`. */
export function resolveSchema(given: unknown, root: unknown = given, steps = 0): Schema {
  if (!isRecord(given) || steps > MAX_STEPS) return {};
  const { $ref, anyOf, oneOf, allOf, ...own } = given;
  const next = (schema: unknown): Schema => resolveSchema(schema, root, steps + 1);
  if (typeof $ref === 'string') return { ...next(follow($ref, root)), ...own };

  const listed = anyOf ?? oneOf ?? allOf;
  const types = Array.isArray(own['type']) ? own['type'].map((type) => ({ type })) : undefined;
  const alternatives: Schema[] | undefined = Array.isArray(listed) ? listed.map(next) : types;
  if (!alternatives) return 'const' in own ? { enum: [own['const']], ...own } : own;

  const others = alternatives.filter(({ type }) => type !== 'null');
  const { type, ...rest } = own;
  const shared = { ...(types ? rest : own), nullable: others.length < alternatives.length };
  if (others.length === 1) return { ...others[0], ...shared };
  const isChoice = others.every((each) => Array.isArray(each['enum']));
  return isChoice ? { enum: others.flatMap((each) => each['enum']), ...shared } : shared;
}

function follow(reference: string, root: unknown): unknown {
  return reference
    .split('/')
    .slice(1)
    .reduce((schema, key) => (isRecord(schema) ? schema[key] : undefined), root);
}
