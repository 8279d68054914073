import type { InterruptData, ToolResultData } from 'ngx-sortie';
import type { ScriptedSubagent } from './scripted-transcript';

/** How an approval is asked for. Interrupts of one `group` are resumed together. */
export type ApprovalOptions = Pick<InterruptData, 'decisions' | 'description' | 'group'>;

/** A tool call that a script has made. */
export interface ScriptedToolCall {
  readonly id: string;
  /** Ends it with a result, and with an artifact or a person's decision if it has one. */
  finish(result?: unknown, details?: Pick<ToolResultData, 'artifact' | 'decision' | 'args'>): void;
  /** Ends it as a call that a person rejected. */
  reject(reason?: string): void;
  /** Reports how far it has come. */
  progress(value: unknown): void;
  /** Starts an agent that the tool runs itself, which shows inside the call. */
  runAgent(name: string): ScriptedSubagent;
  /** Ends it with an error's text. */
  fail(message: string): void;
  /** Makes it wait for a decision, and returns the interrupt's id. End the run to suspend it. */
  requestApproval(options?: ApprovalOptions): string;
  /** Makes it wait for the page to run it, and returns the interrupt's id. */
  runInBrowser(): string;
}
