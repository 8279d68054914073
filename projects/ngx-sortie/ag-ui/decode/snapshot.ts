import type { AssistantMessage, Message } from '@ag-ui/core';
import { tanStackOf } from '../wire/events';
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

/** Adds to the turn and corrects it, but removes nothing: a snapshot may leave out the children. */
export function mergeSnapshot(messages: readonly Message[], children: Children): void {
  const turn = currentTurnOf(messages);
  // A server that keeps threads may open a run with the history from before it.
  if (turn[0]?.role === 'user' && children.transcriptOf(undefined).isPastPrompt(turn[0].id)) return;

  const matched = new Set<Step>();
  for (const message of turn) {
    if (message.subagentRunId && !children.find(message.subagentRunId)) continue;
    const transcript = children.transcriptOf(message.subagentRunId);
    if (message.role === 'assistant') mergeReply(message, transcript, matched);
    if (message.role !== 'tool') continue;
    const call = transcript.findCall(message.toolCallId);
    if (call && !call.answer && !tanStackOf(message)) {
      transcript.answerCall(call.id, message.error ?? message.content, !!message.error);
    }
  }
}

function mergeReply(message: AssistantMessage, transcript: Transcript, matched: Set<Step>): void {
  const { id, content, toolCalls = [], metadata, encryptedValue } = message;
  const known =
    transcript.findStep(id) ??
    transcript.findCall(toolCalls[0]?.id)?.step ??
    // A server may store a message under another id than it streamed.
    transcript.steps.find((step) => !matched.has(step) && !!content && step.text === content);
  if (known) {
    matched.add(known);
    known.metadata = metadata ?? known.metadata;
    known.encryptedValue ??= encryptedValue;
  }
  // TanStack AI streams everything, and its snapshot copies children's text into their parent's.
  if (tanStackOf(message)) return;

  const step = known ?? transcript.stepFor(id);
  matched.add(step);
  step.name ??= message.name;
  for (const { id: toolCallId, function: call } of toolCalls) {
    if (transcript.findCall(toolCallId)) continue;
    transcript.startCall({ toolCallId, toolCallName: call.name, parentMessageId: step.wireId });
    transcript.appendArgs(toolCallId, call.arguments, true);
  }
  if (typeof content !== 'string' || !content || content === step.text) return;
  // A snapshot can lag behind the text that is being streamed.
  if (step.isWriting && step.text.startsWith(content)) return;
  step.replaceText(content);
  transcript.commit(step);
}
