import type { Signal } from '@angular/core';
import type { Declared, Inferred, NameIn } from './definition';
import type { Approval, Interrupt } from './interrupt';
import type { Subagent } from './transcript';
import type {
  Citation,
  Decision,
  FinishReason,
  Media,
  MessageStatus,
  PlanStep,
  Role,
  Usage,
  WorkStatus,
} from './values';

/** A source, and the range of a text part that cites it, where that is known. */
export interface TextCitation extends Citation {
  /** The index of the first cited character. */
  readonly start?: number;
  /** The index after the last cited character. */
  readonly end?: number;
}

/** Text that the model or the user wrote. */
export interface TextPart {
  readonly type: 'text';
  readonly text: Signal<string>;
  readonly citations: Signal<readonly TextCitation[]>;
}

/** The model's reasoning. */
export interface ReasoningPart {
  readonly type: 'reasoning';
  readonly text: Signal<string>;
}

/** An image or a file. */
export interface MediaPart extends Media {
  readonly type: 'media';
}

/** The steps in which a router runs subagents. Their cards follow it, each with its `step`. */
export interface PlanPart {
  readonly type: 'plan';
  readonly steps: readonly PlanStep[];
}

/** A model call that is no part of the conversation, such as a grader's or a planner's. */
export interface StepPart {
  readonly type: 'step';
  /** The node that made the call. */
  readonly name: string;
  /** What the model wrote. Unset while it writes, and after a reload, as servers do not keep it. */
  readonly text?: string;
}

/** One agent passes the conversation on to another. */
export interface HandoffPart {
  readonly type: 'handoff';
  /** The agent that takes over. */
  readonly to: string;
}

/** A content block of a type that the library does not know. */
export interface BlockPart {
  readonly type: 'block';
  /** The block's own type. */
  readonly name: string;
  /** The whole block, as sent. */
  readonly value: unknown;
}

/** A component that the agent asks the app to draw. */
export interface UiPart<Name extends string = string, Props = Readonly<Record<string, unknown>>> {
  readonly type: 'ui';
  /** Stays the same when its props change. */
  readonly id: string;
  /** Which component it is. */
  readonly name: Name;
  /** What to draw it with, if that fits the declared schema. */
  readonly props: Signal<Props | undefined>;
  /** Its props as sent. */
  readonly rawProps: Signal<Readonly<Record<string, unknown>>>;
}

/** A call to one tool. */
export interface NamedToolCall<Name extends string = string, Args = unknown, Result = unknown> {
  readonly type: 'tool-call';
  readonly id: string;
  readonly name: Name;
  readonly status: Signal<WorkStatus>;
  /** The arguments, once they are whole and fit the declared schema. An edit replaces them. */
  readonly args: Signal<Args | undefined>;
  /** The arguments as far as they are written, unchecked. */
  readonly rawArgs: Signal<unknown>;
  /** The result of a complete call, if it fits the declared schema. JSON text is parsed. */
  readonly result: Signal<Result | undefined>;
  /** The result or the error's text, as sent. */
  readonly rawResult: Signal<unknown>;
  /** What the tool returned for the app, and not for the model. */
  readonly artifact: Signal<unknown>;
  /** What a person decided, once the call has ended, if it did not run as the model asked. */
  readonly decision: Signal<Exclude<Decision, 'approve'> | undefined>;
  /** The latest thing that the tool reported while it ran, in any shape. */
  readonly progress: Signal<unknown>;
  /** The transcripts of the agents and models that the tool ran itself. */
  readonly work: Signal<readonly Subagent[]>;
  /** The message that made the call. */
  readonly message: Message;
  /** The decision that this call waits for. */
  readonly approval: Signal<Approval<Name, Args> | null>;
  /** Whatever this call waits for, an approval included. */
  readonly interrupt: Signal<Interrupt | null>;
}

/** A call to one of the tools that `Owner` declares. Checking `name` narrows it. */
export type ToolCall<
  Owner = unknown,
  Name extends NameIn<Owner, 'tools'> = NameIn<Owner, 'tools'>,
> = {
  [N in Name]: NamedToolCall<
    N,
    Inferred<Declared<Owner, 'tools'>[N], 'input'>,
    Inferred<Declared<Owner, 'tools'>[N], 'output'>
  >;
}[Name];

/** A piece of a message. It keeps its identity for as long as the message has it. */
export type Part<D = unknown, Owner = D> =
  | TextPart
  | ReasoningPart
  | MediaPart
  | PlanPart
  | StepPart
  | HandoffPart
  | BlockPart
  | UiPart
  | ToolCall<Owner>
  | Subagent<D>;

/** Which of several versions of a turn is shown. */
export interface Branch {
  readonly index: number;
  readonly count: number;
}

/** One message of a transcript. */
export interface Message<D = unknown, Owner = D> {
  readonly id: string;
  readonly role: Role;
  readonly status: Signal<MessageStatus>;
  /** Its text, reasoning, calls and cards, in the order in which they were written. */
  readonly parts: Signal<readonly Part<D, Owner>[]>;
  /** Its text parts, with a blank line between them. */
  readonly text: Signal<string>;
  /** The speaker, where the server names one. */
  readonly name: Signal<string | undefined>;
  /** The run that wrote it, where that is known. */
  readonly runId: Signal<string | undefined>;
  /** Why the model stopped writing, where the server says. */
  readonly finishReason: Signal<FinishReason | undefined>;
  /** The message as its wire carries it, once it is whole. */
  readonly raw: Signal<unknown>;
  /** The model that wrote it, where the server says. */
  readonly model: Signal<string | undefined>;
  /** The tokens it cost, where the server says. */
  readonly usage: Signal<Usage | undefined>;
  /** Set on a user message that has other versions. */
  readonly branch: Signal<Branch | null>;
}
