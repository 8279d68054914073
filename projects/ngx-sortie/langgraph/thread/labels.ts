import type { MessageData } from 'ngx-sortie';
import { validate as isUuid } from 'uuid';

const MAX_TITLE_LENGTH = 80;

/** The metadata by which servers mark an assistant's threads. */
export function ownership(assistantId: string): Record<string, string> {
  return isUuid(assistantId) ? { assistant_id: assistantId } : { graph_id: assistantId };
}

/** A thread is named after its first message. */
export function metadataOfNewThread(assistantId: string, first: MessageData | undefined): object {
  const part = first?.parts[0];
  const words = part?.type === 'text' ? part.text : part?.type === 'media' ? part.name : undefined;
  const line = (words ?? '').slice(0, 1000).replace(/\s+/g, ' ').trim();
  return { ...ownership(assistantId), title: [...line].slice(0, MAX_TITLE_LENGTH).join('') };
}
