import { Client } from '@langchain/langgraph-sdk';
import { createParser } from 'eventsource-parser';
import type { Pending, Scenario } from './scenarios.js';

export interface WireEvent {
  id?: string;
  event?: string;
  data: any;
}

/** Plays a scenario on a new thread, and returns each run's events and the final messages. */
export async function play(apiUrl: string, { assistantId, turns, context }: Scenario) {
  const { flags } = await (await fetch(`${apiUrl}/info`)).json();
  // Recordings have the modes that repeat the state too, to stand in for what the server stores.
  const modes = ['messages-tuple', 'values', 'updates', 'tasks', 'custom'];
  const stream_mode = flags.stream_lifecycle ? [...modes, 'lifecycle'] : modes;
  const { threads } = new Client({ apiUrl, apiKey: null });
  const { thread_id: thread } = await threads.create();
  const runs: WireEvent[][] = [];
  for (const turn of turns) {
    let request: object = { input: { messages: [{ type: 'human', content: turn }] } };
    if (typeof turn === 'function') {
      const { tasks } = await threads.getState(thread);
      const pending = tasks.find((task) => !task.result)!.interrupts[0] as Pending;
      request = { command: { resume: { [pending.id]: turn(pending) } } };
    }
    runs.push(
      await stream(`${apiUrl}/threads/${thread}/runs/stream`, {
        assistant_id: assistantId,
        stream_mode,
        context,
        ...request,
      }),
    );
  }
  const { values } = await threads.getState<{ messages: any[] }>(thread);
  return { runs, messages: values.messages };
}

async function stream(url: string, request: object) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      ...request,
      stream_subgraphs: true,
      stream_resumable: true,
    }),
  });
  const body = await response.text();
  if (!response.ok) throw new Error(`The server answered ${response.status}: ${body}`);
  const events: WireEvent[] = [];
  createParser({
    onEvent: ({ id, event, data }) => events.push({ id, event, data: JSON.parse(data) }),
  }).feed(body);
  return events;
}
