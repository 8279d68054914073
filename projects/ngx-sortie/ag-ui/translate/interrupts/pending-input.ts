import type { Interrupt } from '@ag-ui/core';
import type { Answer, InterruptData } from 'ngx-sortie';
import type { Call } from '../call';
import type { Children } from '../children';
import type { RunOutcome } from '../run-outcome';
import type { Transcript } from '../transcript';
import { waitForGraph } from './graph-interrupt';
import { graphMetadataOf } from './metadata';
import { waitForCall, type AwaitedTools } from './open-calls';
import { waitForInterrupt } from './protocol-interrupt';
import type { Answers, Reply, Wait } from './wait';

/** What Mastra says of a call that it does not stream until it is approved. */
interface MastraMetadata {
  readonly toolName?: string;
  readonly args?: unknown;
}

/** Everything that an ended run waits for. AG-UI takes all of the answers in one request. */
export class PendingInput {
  /** The server's own id for the run that waits. */
  readonly runId: string | undefined;

  private readonly waits: readonly Wait[];

  constructor(
    outcome: RunOutcome,
    children: Children,
    tools: Omit<AwaitedTools, 'pendingCallIds'>,
  ) {
    const { runId, interrupts, pendingCallIds = [] } = outcome;
    const raised = interrupts.map((interrupt) => {
      // One that names an unknown child is still shown, at the root.
      const transcript = children.transcriptOfCall(interrupt.toolCallId, interrupt.subagentRunId);
      addUnstreamedCall(interrupt, transcript);
      return graphMetadataOf(interrupt)
        ? waitForGraph(interrupt, transcript, interrupts.length === 1)
        : waitForInterrupt(interrupt, transcript);
    });
    const named = new Set(raised.flatMap(({ parts }) => parts.map((part) => part.toolCallId)));
    const { root } = children;
    const open = root.calls.filter(({ id, isOpen }) => isOpen && !named.has(id));
    this.runId = runId;
    this.waits = [
      ...raised,
      ...open.flatMap((call) => waitForCall(call, root, { ...tools, pendingCallIds })),
    ];
  }

  /** What the page asks. */
  get interrupts(): InterruptData[] {
    return this.waits.flatMap(({ parts }) => parts.map((part) => ({ ...part, group: 'run' })));
  }

  /** What the server needs if the user moves on without answering. */
  get ifIgnored(): Wait['ifIgnored'] {
    const needs = this.waits.map((wait) => wait.ifIgnored);
    return (['new-thread', 'cancel'] as const).find((need) => needs.includes(need)) ?? 'nothing';
  }

  /** The calls that it is about. */
  get calls(): Call[] {
    return this.waits.flatMap(({ parts, transcript }) =>
      parts.flatMap(({ toolCallId }) => transcript.findCall(toolCallId) ?? []),
    );
  }

  /** Whether these answers may let the server act, so that sending them twice could act twice. */
  isConsent(answers: Answers): boolean {
    return this.interrupts.some(({ id, kind }) => {
      const type = answers[id]?.type;
      return kind === 'question' ? type !== undefined : type === 'approve' || type === 'edit';
    });
  }

  /** Leaves out the answers that come too late, which cancels their interrupts. */
  withoutExpired(answers: Answers, now: number): Answers {
    const expired = this.waits.filter(({ expiresAt }) => Date.parse(expiresAt ?? '') <= now);
    const ids = expired.flatMap(({ parts }) => parts.map(({ id }) => id));
    return Object.fromEntries(Object.entries(answers).filter(([id]) => !ids.includes(id)));
  }

  /** How the answers travel. Every interrupt gets a reply, and one without an answer is cancelled. */
  replies(answers: Answers): Reply[] {
    return this.waits.map((wait) => wait.reply(answers));
  }

  /**
   * Writes answers into the transcript: browser tools' results, or the others. The
   * server writes the results of the others itself, and must not be sent them as well.
   */
  record(answers: Answers, which: 'results' | 'others'): void {
    for (const { parts, transcript, isResult = false } of this.waits) {
      if (isResult !== (which === 'results')) continue;
      for (const { id, kind, toolCallId } of parts) {
        const call = transcript.findCall(toolCallId);
        if (!call || kind === 'question') continue;
        record(answers[id], call, transcript);
        if (isResult) call.settle('stopped');
      }
    }
  }
}

function addUnstreamedCall({ toolCallId, metadata }: Interrupt, transcript: Transcript): void {
  const { toolName: toolCallName, args = {} }: MastraMetadata = metadata?.['mastra'] ?? {};
  if (!toolCallId || !toolCallName || transcript.findCall(toolCallId)) return;
  transcript.startCall({ toolCallId, toolCallName }).appendArgs(JSON.stringify(args), true);
}

function record(answer: Answer | undefined, call: Call, transcript: Transcript): void {
  if (answer?.type === 'value') {
    const { value = null } = answer;
    const content = typeof value === 'string' ? value : JSON.stringify(value);
    return transcript.answerCall(call, { content });
  }
  if (answer?.type === 'error') {
    const error = answer.message;
    return transcript.answerCall(call, { content: JSON.stringify({ error }), error });
  }
  call.decide(answer ?? { type: 'cancel' });
  const step = transcript.stepOf(call);
  if (step && answer?.type === 'edit') transcript.commit(step);
}
