import type { Message, Part, Transcript } from 'ngx-sortie';

/** What a model did between one request or tool result and the next. */
export interface Step {
  /** The user's message or the summary that came just before it. */
  readonly prompts: Message[];
  readonly messages: Message[];
}

const isCall = ({ type }: Part): boolean => type === 'tool-call' || type === 'subagent';

/** Splits a transcript into steps: a new one begins after each round of calls, and each prompt. */
export function toSteps(transcript: Transcript): Step[] {
  const steps: Step[] = [];
  for (const message of transcript.messages()) {
    const isPrompt = message.role !== 'assistant';
    let step = steps.at(-1);
    const previous = step?.messages.at(-1);
    if (!step || (previous && (isPrompt || previous.parts().some(isCall)))) {
      steps.push((step = { prompts: [], messages: [] }));
    }
    (isPrompt ? step.prompts : step.messages).push(message);
  }
  return steps;
}
