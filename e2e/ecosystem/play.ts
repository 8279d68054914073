import { Client } from '@langchain/langgraph-sdk';
import { createParser } from 'eventsource-parser';
import type { Scenario } from './scenarios.js';

export interface WireEvent {
  event?: string;
  data: unknown;
}

/** Plays a scenario on a new thread, and returns each run's events and the state that it left. */
export async function play(
  apiUrl: string,
  { assistant, turns, messagesKey = 'messages' }: Scenario,
) {
  const { threads } = new Client({ apiUrl, apiKey: null });
  const { thread_id: threadId } = await threads.create();
  const runs: { events: WireEvent[]; state: Awaited<ReturnType<typeof threads.getState>> }[] = [];
  for (const turn of turns) {
    const pending = runs.at(-1)?.state.tasks.flatMap(({ interrupts }) => interrupts) ?? [];
    const request =
      typeof turn === 'string'
        ? { input: { [messagesKey]: [{ type: 'human', content: turn }] } }
        : {
            command: {
              resume: Object.fromEntries(pending.map(({ id }, i) => [id, turn.resume[i]])),
            },
          };
    const url = `${apiUrl}/threads/${threadId}/runs/stream`;
    const events = await stream(url, { assistant_id: assistant, ...request });
    runs.push({ events, state: await threads.getState(threadId) });
  }
  return { threadId, runs };
}

async function stream(url: string, request: object): Promise<WireEvent[]> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      ...request,
      stream_mode: ['messages-tuple', 'updates', 'custom'],
      stream_subgraphs: true,
    }),
  });
  const body = await response.text();
  if (!response.ok) throw new Error(`The server answered ${response.status}: ${body}`);
  const events: WireEvent[] = [];
  createParser({
    onEvent: ({ event, data }) => events.push({ event, data: JSON.parse(data) }),
  }).feed(body);
  return events;
}
