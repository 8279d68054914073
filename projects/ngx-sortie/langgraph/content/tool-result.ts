import type { ToolResultData } from 'ngx-sortie';
import type { WireMessage } from '../wire/messages';
import { textOf, toMessageData } from './message';

/** How a call ended. */
export interface Outcome extends ToolResultData {
  readonly text?: string;
  /** Whether the tool itself answered, which nothing later overrules. */
  readonly isAnswer?: boolean;
}

/** Deep Agents marks both of these as successful, although no work was done. */
const PATCHED_AS_CANCELLED =
  /^Tool call \S+ with id \S+ (was cancelled|did not complete|could not be executed)/;
const UNKNOWN_SUBAGENT = /^We cannot invoke subagent .+ because it does not exist/;

/** A headless tool's result comes back wrapped in the id of its call. */
function unwrap(text: string, callId = ''): unknown {
  if (!text.startsWith(`{${JSON.stringify(callId)}:`)) return text;
  try {
    return JSON.parse(text)[callId];
  } catch {
    return text;
  }
}

export function readOutcome(message: WireMessage, isDispatch: boolean): Outcome {
  const text = textOf(message);
  if (PATCHED_AS_CANCELLED.test(text)) return { status: 'stopped' };
  const isError = message.status === 'error' || (isDispatch && UNKNOWN_SUBAGENT.test(text));
  const media = text
    ? undefined
    : toMessageData(message, '', 'assistant').parts.find((part) => part.type === 'media');
  const result = text ? unwrap(text, message.tool_call_id) : (media ?? message.content);
  return {
    status: isError ? 'error' : 'complete',
    result,
    artifact: message.artifact ?? undefined,
    text,
    isAnswer: true,
  };
}
