import { createParser } from 'eventsource-parser';
import { API_URL, ASSISTANT_ID, threadInAddress } from './address';

export interface PlainMessage {
  id: string;
  type: string;
  content: string;
}

/** Starts a run with no library, and reports each piece of text that a model writes. */
export async function streamText(content: string, onText: (chunk: PlainMessage) => void) {
  const response = await fetch(`${API_URL}/threads/${threadInAddress()}/runs/stream`, {
    method: 'POST',
    body: JSON.stringify({
      assistant_id: ASSISTANT_ID,
      input: { messages: [{ type: 'human', content }] },
      stream_mode: ['messages-tuple'],
      stream_subgraphs: true,
    }),
  });
  const parser = createParser({
    onEvent: ({ event, data }) => {
      const chunk: PlainMessage | undefined = event?.startsWith('messages')
        ? JSON.parse(data)[0]
        : undefined;
      if (chunk?.type === 'ai' && chunk.content) onText(chunk);
    },
  });
  const reader = response.body!.getReader();
  const decoder = new TextDecoder();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    parser.feed(decoder.decode(next.value, { stream: true }));
  }
}
