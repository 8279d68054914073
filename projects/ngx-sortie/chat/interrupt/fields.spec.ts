import fc from 'fast-check';
import { ENGLISH } from '../strings/english';
import { toFields } from './fields';
import { readFields } from './read-fields';

const kinds = (value: unknown, schema?: unknown) =>
  toFields(value, schema, 'all').map(({ label, kind }) => `${label}: ${kind}`);

/** Types into the field of one argument. Gives the arguments, or the problem. */
function edit(args: object, schema: unknown, text: string) {
  const fields = toFields(args, { properties: { a: schema } }, 'all');
  const field = fields.find(({ label }) => label === 'a')!;
  const { value, problems } = readFields(args, fields, { [field.id]: text }, ENGLISH);
  return problems.get(field.id) ?? value;
}

describe('the fields of a form', () => {
  it('follow the type of each value where there is no schema', () => {
    const args = { a: 'x', b: 'x\ny', c: 1, d: 1.5, e: true, f: ['x'], g: [1], h: { i: null } };
    expect(kinds(args).join(', ')).toBe(
      'a: line, b: text, c: integer, d: number, e: boolean, f: list, g: json, h › i: json',
    );
    expect(kinds('text')).toEqual(['all: line']);
  });

  it('follow the schema, through its references and alternatives', () => {
    const schema = {
      $defs: { Rules: { enum: ['IFR', 'VFR'] }, Loop: { $ref: '#/$defs/Loop' } },
      properties: {
        fuel: { type: 'number' },
        rules: { allOf: [{ $ref: '#/$defs/Rules' }] },
        remarks: { anyOf: [{ type: 'string' }, { type: 'null' }] },
        souls: { type: ['integer', 'null'] },
        side: { oneOf: [{ const: 'L' }, { const: 'R' }] },
        loop: { $ref: '#/$defs/Loop' },
      },
    };
    expect(kinds({ fuel: 4, extra: 'x' }, schema).join(', ')).toBe(
      'fuel: number, extra: line, rules: choice, remarks: line, souls: integer, side: choice, loop: json',
    );
  });

  it.each<[unknown, unknown, string, unknown]>([
    [1, undefined, '12,000', 'a must be a whole number, in digits only.'],
    [1, { type: 'integer' }, '12000.5', 'a must be a whole number, in digits only.'],
    [1, { type: 'integer' }, '9007199254740993', 'a must be a whole number, in digits only.'],
    [1, { type: 'number' }, '12000.5', { a: 12000.5 }],
    [1, { type: 'number' }, '0x10', 'a must be a number, such as 1200 or 0.5.'],
    [1, { type: 'integer', minimum: 1, maximum: 9 }, '10', 'a must be from 1 to 9.'],
    [1, { type: 'integer' }, '', {}],
    ['x', { type: 'string', maxLength: 2 }, 'xyz', 'a must have at most 2 characters.'],
    ['x', { type: 'string' }, '', { a: '' }],
    [['x'], undefined, ' y\n\nz', { a: ['y', 'z'] }],
    [[1], undefined, '[1,', 'a is not valid JSON. Check its quotes, commas and brackets.'],
  ])('read %j with the schema %j and the text %j as %j', (a, schema, text, expected) => {
    expect(edit({ a }, schema, text)).toEqual(expected);
  });

  it('give back any arguments exactly, if nothing is typed', () => {
    const property = fc.property(fc.jsonValue(), (args) => {
      const fields = toFields(
        args,
        { properties: { more: { type: 'string', default: 'x' } } },
        'all',
      );
      expect(readFields(args, fields, {}, ENGLISH)).toEqual({ value: args, problems: new Map() });
    });
    fc.assert(property, { seed: 12, numRuns: 200 });
  });
});
