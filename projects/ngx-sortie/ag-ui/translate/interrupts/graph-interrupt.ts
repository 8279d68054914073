import type { Interrupt } from '@ag-ui/core';
import type { Answer, InterruptData } from 'ngx-sortie';
import { toInterruptData, toResumeValue, type Raised } from 'ngx-sortie/langchain';
import type { Transcript } from '../transcript';
import { graphMetadataOf } from './metadata';
import { waitForInterrupt } from './protocol-interrupt';
import type { Answers, Wait } from './wait';

const IGNORED: Answer = { type: 'reject', reason: 'The user moved on without approving this.' };

/**
 * An interrupt of a LangGraph graph. The adapter hands a `cancelled` entry to the graph as an
 * object, which LangChain's middleware fails on and `if interrupt(…)` takes for a yes. So an
 * approval is cancelled by rejecting it, and any other is never replied to.
 */
export function waitForGraph(interrupt: Interrupt, transcript: Transcript, isOnly: boolean): Wait {
  const { id, responseSchema, expiresAt } = interrupt;
  const { raw: value, legacy } = graphMetadataOf(interrupt) ?? {};
  const openCalls = transcript.calls.filter((call) => call.isOpen);
  const call = transcript.findCall(interrupt.toolCallId);
  const { subagentId } = transcript.address;
  const raised: Raised = { id, value, responseSchema, subagentId, depth: 0, openCalls, call };
  const parts = toInterruptData(raised);

  // A graph can also write its value in AG-UI's terms, which the adapter then passes on.
  const isGeneric = parts[0]?.kind === 'question';
  const generic = isGeneric ? waitForInterrupt(interrupt, transcript) : undefined;
  const valueOf = (answers: Answers): unknown =>
    generic
      ? (generic.reply(answers).resume?.payload ?? null)
      : toResumeValue(
          raised,
          parts.map((part) => answers[part.id] ?? IGNORED),
        );

  return {
    parts: generic?.parts.map((part) => withGraphValue(part, parts[0])) ?? parts,
    transcript,
    ifIgnored: parts.every(canReject) ? 'cancel' : 'new-thread',
    expiresAt: generic ? undefined : expiresAt,
    reply(answers) {
      const payload = valueOf(answers);
      // The adapter wraps several `resume` entries in a form that LangGraph refuses.
      if (legacy || !isOnly) return { command: [legacy ? legacy.id : id, payload] };
      return { resume: { interruptId: id, status: 'resolved', payload } };
    },
  };
}

/** A question has the same name and value as on a LangGraph server. */
function withGraphValue(part: InterruptData, native: InterruptData | undefined): InterruptData {
  if (part.kind !== 'question') return part;
  const description = part.description === native?.value ? undefined : part.description;
  return { ...part, name: native?.name ?? part.name, value: native?.value, description };
}

function canReject({ kind, decisions }: InterruptData): boolean {
  return kind === 'approval' && (decisions?.includes('reject') ?? true);
}
