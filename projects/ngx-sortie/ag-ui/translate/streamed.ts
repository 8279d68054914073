import { tanStackOf, type WireEvent } from '../wire/events';
import { errorIn, type Call } from './call';
import type { Transcript } from './transcript';

/** Writes an event of a text, of reasoning or of a call. Throws if it names no known call. */
export function writeStreamed(event: WireEvent, transcript: Transcript): void {
  switch (event.type) {
    case 'TEXT_MESSAGE_START':
      transcript.stepFor(event.messageId).name ??= event.name;
      return mergeMetadata(event, transcript);
    case 'TEXT_MESSAGE_CONTENT':
      transcript.appendText(event.messageId, event.delta);
      return mergeMetadata(event, transcript);
    case 'TEXT_MESSAGE_END':
      mergeMetadata(event, transcript);
      return transcript.endText(event.messageId);
    case 'REASONING_MESSAGE_CONTENT':
      return transcript.appendReasoning(event.messageId, event.delta);
    case 'REASONING_ENCRYPTED_VALUE':
      return keepEncryptedValue(event, transcript);
    case 'TOOL_CALL_START':
      return void transcript.startCall(event);
    case 'TOOL_CALL_ARGS':
    case 'TOOL_CALL_END': {
      const call = requireCall(event.toolCallId, transcript);
      call.annotate(event.metadata);
      return event.type === 'TOOL_CALL_ARGS'
        ? call.appendArgs(event.delta)
        : call.appendArgs('', true);
    }
    case 'TOOL_CALL_RESULT': {
      const { messageId: id, content } = event;
      const tanStack = tanStackOf(event);
      const error = tanStack?.state === 'output-error' ? errorIn(content) : undefined;
      const metadata = tanStack ? undefined : event.metadata;
      const call = requireCall(event.toolCallId, transcript);
      return transcript.answerCall(call, { id, content, error, metadata });
    }
    default:
  }
}

function mergeMetadata(
  { messageId, metadata }: WireEvent<`TEXT_MESSAGE_${'START' | 'CONTENT' | 'END'}`>,
  transcript: Transcript,
): void {
  const step = metadata && transcript.findStep(messageId);
  if (step) step.metadata = { ...step.metadata, ...metadata };
}

/** The value belongs to a call, or to a reply, a result or reasoning, which may have no text. */
function keepEncryptedValue(
  { subtype, entityId: id, encryptedValue }: WireEvent<'REASONING_ENCRYPTED_VALUE'>,
  transcript: Transcript,
): void {
  if (subtype === 'tool-call') {
    return requireCall(id, transcript).annotate(undefined, encryptedValue);
  }
  const answered = transcript.calls.find(({ resultId }) => resultId === id);
  if (answered) return answered.annotateResult({ encryptedValue });
  (transcript.findStep(id) ?? transcript.thoughtFor(id).thought).encryptedValue = encryptedValue;
}

function requireCall(id: string, transcript: Transcript): Call {
  const call = transcript.findCall(id);
  if (!call) throw new Error(`tool call ${id} has not been started`);
  return call;
}
