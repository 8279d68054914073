import type { InterruptData } from 'ngx-sortie';

/** How an approval is asked for. Interrupts of one `group` are resumed together. */
export type ApprovalOptions = Pick<InterruptData, 'decisions' | 'description' | 'group'>;

/** A tool call that a script has made. */
export interface ScriptedToolCall {
  readonly id: string;
  /** Ends it with a result. */
  finish(result?: unknown): void;
  /** Ends it with an error's text. */
  fail(message: string): void;
  /** Makes it wait for a decision, and returns the interrupt's id. End the run to suspend it. */
  requestApproval(options?: ApprovalOptions): string;
  /** Makes it wait for the page to run it, and returns the interrupt's id. */
  runInBrowser(): string;
}
