import type { ToolResultData } from 'ngx-sortie';
import type { WireMessage } from '../wire/messages';
import { blocksOf, textOf } from './blocks';
import { mediaIn } from './media';
import { parseArgs } from './server-tools';
import { EDIT_NOTICE, PATCHED_AS_CANCELLED, REJECTION_NOTICE, UNKNOWN_SUBAGENT } from './wording';

/** How a call ended. */
export interface Outcome extends ToolResultData {
  readonly text?: string;
  /** Whether the tool itself answered, which nothing later overrules. */
  readonly isAnswer?: boolean;
}

/** Reads the tool message that answers a call. */
export function readOutcome(answer: WireMessage, isDispatch: boolean): Outcome {
  const { message, args } = withoutEditNotice(answer);
  const text = textOf(message);
  if (PATCHED_AS_CANCELLED.test(text)) return { status: 'stopped' };
  const isError = message.status === 'error' || (isDispatch && UNKNOWN_SUBAGENT.test(text));
  const outcome: Outcome = {
    status: isError ? 'error' : 'complete',
    // A subagent's result is its last reply, whose blocks can be single tokens.
    result: isDispatch && text ? text : resultOf(message),
    artifact: message.artifact ?? undefined,
    text,
    isAnswer: true,
  };
  const decision = decisionOf(message, text);
  if (decision === 'reject') {
    return { ...outcome, decision, result: text.replace(REJECTION_NOTICE, '') || undefined };
  }
  if (decision) return { ...outcome, decision };
  return args ? { ...outcome, decision: 'edit', args } : outcome;
}

function decisionOf(message: WireMessage, text: string): 'reject' | 'respond' | undefined {
  const { lc_source: source, lc_data: data } = message.additional_kwargs ?? {};
  const marked = source === 'hitl_interrupt_decision' ? data?.decision : undefined;
  if (marked === 'reject' || marked === 'respond') return marked;
  // Older versions of LangChain set no mark.
  return message.status === 'error' && REJECTION_NOTICE.test(text) ? 'reject' : undefined;
}

/** The tool's own answer, and the arguments that it ran with if a person edited them. */
function withoutEditNotice(message: WireMessage): { message: WireMessage; args?: object } {
  const [first, ...rest] = blocksOf(message);
  const [notice, json] = EDIT_NOTICE.exec(first?.text ?? '') ?? [];
  const args = json && parseArgs(json);
  if (!notice || !args) return { message };
  const text = first?.text?.slice(notice.length) ?? '';
  return { message: { ...message, content: rest.length > 0 ? [text, ...rest] : text }, args };
}

/** Text as one string, one file as itself, and a mixture as a list in order. */
function resultOf(message: WireMessage): unknown {
  const blocks = blocksOf(message).filter(({ type, text }) => type !== 'text' || text);
  if (!blocks.some((block) => block.type === 'text' || mediaIn(block))) return message.content;
  if (blocks.every(({ type }) => type === 'text')) {
    return unwrap(blocks.map(({ text }) => text).join('\n\n'), message.tool_call_id);
  }
  const items = blocks.map((block) => {
    const media = mediaIn(block);
    if (media) return { ...media, type: 'media' };
    return block.type === 'text' ? block.text : block;
  });
  return items.length === 1 ? items[0] : items;
}

/** A headless tool's result comes back wrapped in the id of its call. */
function unwrap(text: string, callId = ''): unknown {
  const wrapped = text.startsWith(`{${JSON.stringify(callId)}:`) && parseArgs(text);
  return wrapped ? wrapped[callId] : text;
}
