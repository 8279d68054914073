import type { Signal } from '@angular/core';
import type { Declared, Inferred } from './definition';
import type { ToolCall } from './message';
import type { Subagent } from './transcript';
import type { Answer, Decision } from './values';

/** What every interrupt has. */
export interface InterruptBase<Name extends string = string> {
  readonly id: string;
  /** The tool's name, or a question's type. Empty where the server gave none. */
  readonly name: Name;
  /** What the server says about it, for people. */
  readonly description: string | undefined;
  /** The subagent that waits, or `null` for the root. */
  readonly subagent: Signal<Subagent | null>;
  /** The call that asked, once it is in the transcript. */
  readonly toolCall: Signal<ToolCall | null>;
  /** Whether an answer is held, waiting for the run to end or for answers that must go with it. */
  readonly isAnswered: Signal<boolean>;
  /** The answer that is held or on its way. */
  readonly givenAnswer: Signal<Answer | undefined>;
  /** Whether that answer has not left the page yet. */
  readonly canUndo: Signal<boolean>;
  /** What its form last saved. It lasts for as long as the interrupt is pending. */
  readonly draft: Signal<unknown>;
  /** Takes back an answer that is held. */
  undo(): void;
  /** Keeps the plain data of a half-filled form. `undefined` clears it. */
  saveDraft(value: unknown): void;
}

/** A tool call that needs a person's decision. */
export interface Approval<
  Name extends string = string,
  Args = unknown,
> extends InterruptBase<Name> {
  readonly kind: 'approval';
  readonly args: Args;
  /** The JSON Schema of the arguments, where the server sent one. */
  readonly argsSchema: unknown;
  /** The decisions that the server accepts. */
  readonly decisions: readonly Decision[];
  /** Runs the tool as asked. */
  approve(): void;
  /** Runs the tool with other arguments. */
  edit(args: Args): void;
  /** Refuses the call, and tells the model why. */
  reject(reason?: string): void;
  /** Answers in the tool's place. */
  respond(message: string): void;
}

/** A call to a tool that lives in the page. */
export interface BrowserToolCall<
  Name extends string = string,
  Args = unknown,
  Result = unknown,
> extends InterruptBase<Name> {
  readonly kind: 'tool';
  /** Whether the app's tool has `execute`, so that no view needs to answer it. */
  readonly isAutomatic: boolean;
  readonly args: Args;
  /** Resumes the run with the tool's result. */
  answer(result: Result): void;
  /** Resumes the run with the tool's failure. */
  fail(message: string): void;
}

/** Any other interrupt. */
export interface Question<
  Name extends string = string,
  Payload = unknown,
  Response = unknown,
> extends InterruptBase<Name> {
  readonly kind: 'question';
  readonly value: Payload;
  /** The JSON Schema of the answer, where the server sent one. */
  readonly responseSchema: unknown;
  /** Resumes the run with this answer. */
  answer(response: Response): void;
}

/** Those of `Owner` that have a list at `Key`. If none has, nothing is typed. */
export type Listing<Owner, Key extends string> = [Extract<Owner, Record<Key, unknown>>] extends [
  never,
]
  ? unknown
  : Extract<Owner, Record<Key, unknown>>;

/** The interrupts that the tools of each `Owner` can raise. */
export type ToolInterrupt<Owner, Tools = Declared<Owner, 'tools'>> = Tools extends unknown
  ? {
      [N in keyof Tools & string]:
        | Approval<N, Inferred<Tools[N], 'input'>>
        | BrowserToolCall<N, Inferred<Tools[N], 'input'>, Inferred<Tools[N], 'output'>>;
    }[keyof Tools & string]
  : never;

/** The questions that each `Owner` can ask. */
export type QuestionInterrupt<Owner, List = Declared<Owner, 'interrupts'>> = List extends unknown
  ? {
      [N in keyof List & string]: Question<
        N,
        Inferred<List[N], 'payload'>,
        Inferred<List[N], 'response'>
      >;
    }[keyof List & string]
  : never;

/** Something a run waits for. Checking `kind` and `name` narrows it to what `Owner` declares. */
export type Interrupt<Owner = unknown> =
  ToolInterrupt<Listing<Owner, 'tools'>> | QuestionInterrupt<Listing<Owner, 'interrupts'>>;
