import type { PartData } from 'ngx-sortie';
import { HAND_BACK_FILLER } from './wording';

const HANDOFF_TOOL = /^transfer_(?:back_)?to_(.+)$/;
/** The names of arguments that only brief the next agent. */
const BRIEF = /task|description|instruction|reason|summary|context|message|query|request/i;

/**
 * Whether a call passes the conversation to another agent, and so does no work. Give its arguments
 * where they are known: `transfer_to_savings({ amount })` is an ordinary call.
 */
export function isHandoff(toolName: string, args?: unknown): boolean {
  return HANDOFF_TOOL.test(toolName) && Object.keys(args ?? {}).every((key) => BRIEF.test(key));
}

/** Puts a hand-off in the place of each call that is one, and drops the text that packages add. */
export function withHandoffs(parts: readonly PartData[]): readonly PartData[] {
  const mapped = parts.map((part): PartData =>
    part.type === 'tool-call' && !part.outcome && isHandoff(part.name, part.args)
      ? { type: 'handoff', to: part.name.replace(HANDOFF_TOOL, '$1') }
      : part,
  );
  if (!mapped.some((part) => part.type === 'handoff')) return parts;
  return mapped.filter((part) => part.type !== 'text' || !HAND_BACK_FILLER.test(part.text));
}
