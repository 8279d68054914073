import type { AssistantMessage, Message, ToolMessage } from '@ag-ui/core';
import { tanStackOf } from '../wire/events';
import type { Activities } from './activities';
import type { Children } from './children';
import type { Step } from './step';
import type { Transcript } from './transcript';

/** A snapshot from the user's last message on, of which only the id is needed. */
export function currentTurnOf(messages: readonly Message[]): Message[] {
  const isPrompt = ({ role, subagentRunId }: Message): boolean => role === 'user' && !subagentRunId;
  const start = messages.findLastIndex(isPrompt);
  const prompt = messages[start];
  const rest = messages.slice(start + 1);
  return prompt ? [{ id: prompt.id, role: 'user', content: '' }, ...rest] : rest;
}

/** Makes the current turn agree with a snapshot: adds to it, corrects it and takes from it. */
export function mergeSnapshot(
  messages: readonly Message[],
  children: Children,
  activities: Activities,
): void {
  const { root } = children;
  const turn = currentTurnOf(messages).filter(
    ({ subagentRunId }) => !subagentRunId || children.find(subagentRunId),
  );
  const prompt = turn[0]?.role === 'user' ? root.turnOfPrompt(turn[0].id) : undefined;
  // A server that keeps threads may open a run with the history from before it.
  if (prompt === 'past') return;

  const matched = new Set<Step>();
  const covered = new Set<Transcript>();
  for (const message of turn) {
    const transcript = children.transcriptOf(message.subagentRunId);
    covered.add(transcript);
    if (message.role === 'assistant') mergeReply(message, transcript, matched);
    if (message.role === 'tool' && !tanStackOf(message)) mergeResult(message, transcript);
  }
  const shown = turn.filter((message) => message.role === 'activity');
  activities.restate(shown, (runId) => children.transcriptOf(runId));

  // Without the user's message it may be a summary, which says nothing of what was retracted.
  if (prompt !== 'current' || turn.some(tanStackOf)) return;
  for (const transcript of covered) {
    for (const step of transcript.steps) {
      if (!matched.has(step) && canRetract(step)) transcript.remove(step.id);
    }
  }
}

/** A snapshot can lag behind the stream, so work that is under way stays. So does a card. */
function canRetract(step: Step): boolean {
  const isUnderWay = step.isWriting || step.calls.some((call) => !call.isAnswered);
  const isOnlyReasoning = !step.text && step.calls.length === 0;
  return !isUnderWay && !isOnlyReasoning && step.children.length === 0;
}

function mergeResult(message: ToolMessage, transcript: Transcript): void {
  const { id, toolCallId, content, error, metadata, encryptedValue } = message;
  const call = transcript.findCall(toolCallId);
  if (call?.isAnswered) return call.annotateResult({ id, encryptedValue });
  if (call) transcript.answerCall(call, { id, content, error, metadata, encryptedValue });
}

function mergeReply(message: AssistantMessage, transcript: Transcript, matched: Set<Step>): void {
  const { id, content, toolCalls = [], metadata, encryptedValue } = message;
  const callers = toolCalls.flatMap((each) => {
    const call = transcript.findCall(each.id);
    return (call && transcript.stepOf(call)) ?? [];
  });
  const known =
    transcript.findStep(id) ??
    callers[0] ??
    // A server may store a message under another id than it streamed.
    transcript.steps.find((step) => !matched.has(step) && !!content && step.text === content);
  if (known) known.metadata = metadata ?? known.metadata;
  // TanStack AI streams everything, and its snapshot copies children's text into their parent's.
  if (tanStackOf(message)) return void (known && matched.add(known));

  const step = known ?? transcript.stepFor(id);
  if (!matched.has(step)) step.wireId = id;
  for (const each of [step, ...callers]) matched.add(each);
  step.name ??= message.name;
  step.encryptedValue = encryptedValue;
  for (const { id: toolCallId, function: call } of toolCalls) {
    if (transcript.findCall(toolCallId)) continue;
    const start = { toolCallId, toolCallName: call.name, parentMessageId: id };
    transcript.startCall(start).appendArgs(call.arguments, true);
  }
  if (typeof content !== 'string' || !content || content === step.text) return;
  // A snapshot can lag behind the text that is being streamed.
  if (step.isWriting && step.text.startsWith(content)) return;
  step.replaceText(content);
  transcript.commit(step);
}
