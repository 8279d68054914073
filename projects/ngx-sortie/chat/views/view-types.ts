import type { Declared, Interrupt, Listing, NameIn, Part, ToolCall } from 'ngx-sortie';

/** The root of a definition and each of its subagents. */
export type Owners<D> = unknown extends D
  ? unknown
  : D | Declared<D, 'subagents'>[NameIn<D, 'subagents'>];

/** A call to any tool that `D` declares, at any depth. */
export type AnyToolCall<D, Owner = Listing<Owners<D>, 'tools'>> = Owner extends unknown
  ? ToolCall<Owner>
  : never;

/** Any interrupt that `D` declares, at any depth. */
export type AnyInterrupt<D> = Interrupt<Owners<D>>;

/** Those of `Value` that can have this name. */
export type Named<Value, Name> = Value extends { readonly name: infer Own }
  ? Name extends Own
    ? Value
    : never
  : never;

/** The types of part that take a view by type. Tool calls and subagents take one by name. */
export type PartType = Exclude<Part['type'], 'tool-call' | 'subagent'>;

/** The part of one type. */
export type PartOf<Type extends PartType> = Extract<Part, { type: Type }>;
