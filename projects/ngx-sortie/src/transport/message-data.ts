import type { TextCitation } from '../model/message';
import type { Decision, FinishReason, Media, PlanStep, Role, Usage } from '../model/values';

/** A whole part. The nth text or reasoning part takes the place of the nth that streamed. */
export type PartData =
  | { readonly type: 'text'; readonly text: string; readonly citations?: readonly TextCitation[] }
  | { readonly type: 'reasoning'; readonly text: string }
  | ({ readonly type: 'media' } & Media)
  | { readonly type: 'step'; readonly name: string; readonly text?: string }
  | { readonly type: 'handoff'; readonly to: string }
  | { readonly type: 'block'; readonly name: string; readonly value: unknown }
  | { readonly type: 'plan'; readonly steps: readonly PlanStep[] }
  | {
      readonly type: 'tool-call';
      readonly id: string;
      readonly name: string;
      readonly args: unknown;
      /** How it ended, if the message itself says so, as for a tool that the provider ran. */
      readonly outcome?: ToolResultData;
    };

/** A whole message. Tool results and subagents arrive as their own events. */
export interface MessageData {
  readonly id: string;
  readonly role: Role;
  readonly parts: readonly PartData[];
  readonly name?: string;
  /** Default: the run in which the message was first seen. */
  readonly runId?: string;
  readonly finishReason?: FinishReason;
  readonly raw?: unknown;
  readonly model?: string;
  readonly usage?: Usage;
}

/** How a call ended. */
export interface ToolResultData {
  readonly status: 'complete' | 'error' | 'stopped' | 'unknown';
  readonly result?: unknown;
  /** What the tool returned for the app, and not for the model. */
  readonly artifact?: unknown;
  /** What a person decided, if the call did not run as the model asked. */
  readonly decision?: Exclude<Decision, 'approve'>;
  /** The arguments that ran, if a person edited them. */
  readonly args?: unknown;
}
