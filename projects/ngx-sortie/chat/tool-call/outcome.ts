import type { ToolCall, WorkStatus } from 'ngx-sortie';
import { isRecord } from '../value/present';
import { actionOf } from './deep-agent-tools';

/** The line that Deep Agents puts after a command's output. */
export const EXIT_LINE = /\n?^\[Command (?:succeeded|failed) with exit code (-?\d+)\]$/gm;

/** Whether a person kept a call from running, by rejecting it or by answering in its place. */
export function wasSkipped(call: ToolCall): boolean {
  return call.decision() === 'reject' || call.decision() === 'respond';
}

/** A call's result, if it is text. */
export function resultTextOf(call: ToolCall): string | undefined {
  const result = call.rawResult();
  return typeof result === 'string' ? result : undefined;
}

/** How a command ended. Python gives that as an artifact, and TypeScript only in words. */
export function exitCodeOf(call: ToolCall): number | undefined {
  if (actionOf(call) !== 'execute') return undefined;
  const artifact = call.artifact();
  if (isRecord(artifact) && typeof artifact['exit_code'] === 'number') return artifact['exit_code'];
  // The command may have printed such a line itself, so the last one counts.
  const code = [...(resultTextOf(call) ?? '').matchAll(EXIT_LINE)].at(-1)?.[1];
  return code === undefined ? undefined : Number(code);
}

/**
 * The status that a reader is shown. Deep Agents reports a failed command, and some errors of its
 * file tools, as successful calls. A skipped call has neither succeeded nor failed.
 */
export function statusOf(call: ToolCall): WorkStatus {
  if (wasSkipped(call)) return 'stopped';
  if (call.status() !== 'complete' || !actionOf(call)) return call.status();
  const code = exitCodeOf(call);
  const hasFailed = code === undefined ? /^Error[: ]/.test(resultTextOf(call) ?? '') : code !== 0;
  return hasFailed ? 'error' : 'complete';
}
