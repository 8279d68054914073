import { v4 as uuid } from 'uuid';
import type { Submission } from '../model/agent';
import type { MessageData, PartData } from '../transport/events';

/** The message that a submission sends. */
export function toMessageData({ message, attachments = [] }: Submission): MessageData {
  const text: PartData[] = message ? [{ type: 'text', text: message }] : [];
  const media = attachments.map((attachment): PartData => ({ ...attachment, type: 'media' }));
  return { id: uuid(), role: 'user', parts: [...text, ...media] };
}

/** The submission that would send this message again. */
export function toSubmission({ parts }: MessageData): Submission {
  return {
    message: parts.find((part) => part.type === 'text')?.text ?? '',
    attachments: parts.filter((part) => part.type === 'media'),
  };
}
