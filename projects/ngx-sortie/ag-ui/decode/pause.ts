import type { Interrupt, ResumeEntry } from '@ag-ui/core';
import type { Answer, InterruptData } from 'ngx-sortie';
import { describeInterrupt, toResumeEntry } from '../wire/interrupts';
import { jsonOrText } from '../wire/json';
import type { Children } from './children';
import type { RunOutcome } from './run-outcome';
import type { Transcript } from './transcript';

type Answers = Readonly<Record<string, Answer>>;

interface Wait {
  readonly data: InterruptData;
  readonly transcript: Transcript;
  /** Missing for a browser tool that the server left unanswered without an interrupt. */
  readonly interrupt?: Interrupt;
}

/** Everything that an ended run waits for. AG-UI takes all of the answers in one request. */
export class Pause {
  readonly runId: string | undefined;

  private readonly waits: Wait[] = [];

  constructor(outcome: RunOutcome, children: Children, browserTools: readonly string[]) {
    this.runId = outcome.runId;
    for (const interrupt of outcome.interrupts) {
      // One that names an unknown child is still shown, at the root.
      const owner = children.find(interrupt.subagentRunId)?.transcript;
      const transcript = owner ?? children.transcriptOf(undefined);
      const call = transcript.findCall(interrupt.toolCallId);
      const about = call && { name: call.name, args: jsonOrText(call.json || '{}') };
      const data = { ...describeInterrupt(interrupt, about), ...transcript.address };
      this.waits.push({ data, transcript, interrupt });
    }
    if (this.waits.length > 0) return;

    const transcript = children.transcriptOf(undefined);
    for (const { id, name, json, answer } of transcript.steps.flatMap(({ calls }) => calls)) {
      if (answer || !(outcome.pendingCallIds?.includes(id) ?? browserTools.includes(name))) {
        continue;
      }
      const value = jsonOrText(json || '{}');
      this.waits.push({ data: { id, kind: 'tool', name, value, toolCallId: id }, transcript });
    }
  }

  get interrupts(): InterruptData[] {
    return this.waits.map(({ data }) => ({ ...data, group: 'run' }));
  }

  /** The answers that travel as `resume`. An interrupt without one is cancelled. */
  resume(answers: Answers): ResumeEntry[] {
    return this.waits.flatMap(({ interrupt }) =>
      interrupt ? toResumeEntry(interrupt, answers[interrupt.id]) : [],
    );
  }

  /** Writes into the transcript the answers that travel as tool messages, or as `resume`. */
  record(answers: Answers, route: 'messages' | 'resume'): void {
    for (const { data, transcript, interrupt } of this.waits) {
      const answer = answers[data.id];
      if (!answer || route !== (interrupt ? 'resume' : 'messages')) continue;
      if (data.kind !== 'question' && data.toolCallId) record(answer, data.toolCallId, transcript);
    }
  }
}

function record(answer: Answer, callId: string, transcript: Transcript): void {
  const fail = (error: string): void =>
    transcript.answerCall(callId, JSON.stringify({ error }), true);
  switch (answer.type) {
    case 'value': {
      const { value = null } = answer;
      return transcript.answerCall(
        callId,
        typeof value === 'string' ? value : JSON.stringify(value),
      );
    }
    case 'error':
      return fail(answer.message);
    case 'reject':
      return fail(
        answer.reason ? `Rejected by the user: ${answer.reason}` : 'Rejected by the user.',
      );
    case 'edit':
      return transcript.editCall(callId, answer.args);
    default:
  }
}
