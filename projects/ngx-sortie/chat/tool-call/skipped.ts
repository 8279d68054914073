import type { ToolCall } from 'ngx-sortie';

/** Whether a person kept a call from running, by rejecting it or by answering in its place. */
export function wasSkipped(call: ToolCall): boolean {
  return call.decision() === 'reject' || call.decision() === 'respond';
}
