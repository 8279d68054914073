import type {
  Declared,
  Inferred,
  Interrupt,
  Listing,
  NameIn,
  Part,
  Subagent,
  ToolCall,
  UiPart,
} from 'ngx-sortie';

/** The root of a definition and each of its subagents. */
type Owners<D> = D | Declared<D, 'subagents'>[NameIn<D, 'subagents'>];

type CallsOf<Owner> = Owner extends unknown ? ToolCall<Owner> : never;

type WithKnownName<Value> = Value extends { readonly name: infer Name }
  ? string extends Name
    ? never
    : Value
  : never;

/** Those with a declared name. Where none has one, any name is allowed. */
type Known<Value> = [WithKnownName<Value>] extends [never] ? Value : WithKnownName<Value>;

/** Everything of each kind that `D` declares, at any depth. A template without `[of]` gives `any`. */
type Viewable<D> = unknown extends D
  ? { subagent: Subagent; call: ToolCall; interrupt: Interrupt }
  : {
      subagent: Subagent<D>;
      call: CallsOf<Listing<Owners<D>, 'tools'>>;
      interrupt: Known<Interrupt<Owners<D>>>;
    };

/** Those of `Value` that can have this name. The empty name stands for all. */
type Named<Value, Name> = Value extends { readonly name: infer Own }
  ? Name extends Own | ''
    ? Value
    : never
  : never;

/** The names that views of one kind can be set under. */
export type ViewName<D, Kind extends keyof Viewable<D>> = Viewable<D>[Kind] extends {
  readonly name: infer Name extends string;
}
  ? Name
  : never;

/** A dispatch of the subagent of this name. */
export type SubagentOf<D, Name extends ViewName<D, 'subagent'> | ''> = Named<
  Viewable<D>['subagent'],
  Name
>;

/** A call to the tool of this name, whichever agent in `D` declares it. */
export type ToolCallOf<D, Name extends ViewName<D, 'call'> | ''> = Named<Viewable<D>['call'], Name>;

/** An interrupt of this name, whichever agent in `D` declares it. */
export type InterruptOf<D, Name extends ViewName<D, 'interrupt'> | ''> = Named<
  Viewable<D>['interrupt'],
  Name
>;

/** The names of the components that `D` declares. */
export type UiName<D> = unknown extends D ? string : NameIn<D, 'ui'>;

/** A request for the component of this name, with its props typed from `D`. */
export type UiOf<D, Name extends UiName<D> | ''> = unknown extends D
  ? UiPart
  : Name extends NameIn<D, 'ui'>
    ? UiPart<Name, Inferred<Declared<D, 'ui'>[Name], 'props', ReturnType<UiPart['rawProps']>>>
    : UiPart;

/** An answer that is nothing but JSON. It stands in for its text part once that is whole. */
export interface StructuredPart {
  readonly type: 'structured';
  /** The object or the list that the text spells. */
  readonly value: unknown;
}

/** The types of part that take a view by type. The others take one by name. */
export type PartType = Exclude<
  (Part | StructuredPart)['type'],
  'tool-call' | 'subagent' | 'ui' | 'block'
>;

/** The part of one type. */
export type PartOf<Type extends PartType> = Extract<Part | StructuredPart, { type: Type }>;
