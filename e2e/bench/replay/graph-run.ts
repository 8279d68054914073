import { randomUUID } from 'node:crypto';
import { callsOf, resultOf, startOf, STEP_MS } from './script.js';
import type { Call, Reply, StoredMessage, TimedEvent } from './script.js';

const BLANK = { additional_kwargs: {}, response_metadata: {} };
const NO_CALLS = { tool_calls: [], invalid_tool_calls: [], tool_call_chunks: [] };
const MIDDLEWARE = ['FilesystemMiddleware.before_agent', 'patchToolCallsMiddleware.before_agent'];
/** What the dev server adds to every token. */
const DEPLOYMENT = {
  created_by: 'system',
  run_attempt: 1,
  langgraph_version: '1.7.5',
  langgraph_plan: 'developer',
  langgraph_host: 'self-hosted',
  langgraph_api_url: 'http://agents.example.com',
  assistant_id: 'fe096781-5601-53d2-b2f6-0d3403f7e9ca',
  ls_integration: 'langchain_chat_model',
  ls_model_type: 'chat',
  ls_provider: 'scripted',
};

/** Makes a message in the shape that the server stores. */
export function stored(type: StoredMessage['type'], content: string, fields = {}): StoredMessage {
  return { content, ...BLANK, ...(type === 'ai' && NO_CALLS), id: randomUUID(), type, ...fields };
}

/** A model's whole message. */
export const withCalls = (content: string, calls: readonly Call[], fields = {}): StoredMessage =>
  stored('ai', content, {
    tool_calls: calls.map(({ name, args, id }) => ({ name, args, id, type: 'tool_call' })),
    ...fields,
  });

/** The tool message that answers a call. */
export const answerTo = (call: Call): StoredMessage =>
  stored('tool', resultOf(call), { tool_call_id: call.id, name: call.name });

/** Writes the events of a Deep Agents graph, in every mode, as the TypeScript server sends them. */
export class GraphRun {
  private step = 0;

  constructor(
    private readonly events: TimedEvent[],
    private readonly ids: { thread_id: string; run_id: string },
    public messages: readonly StoredMessage[],
    public at = 0,
    private readonly namespace: readonly string[] = [],
  ) {}

  play(replies: readonly Reply[]): this {
    this.commit([]);
    for (const name of MIDDLEWARE) {
      this.close(this.open(name), name, {});
      this.commit([]);
    }
    for (const reply of replies) {
      const calls = callsOf(reply);
      this.runModel(reply, calls);
      if (calls.length) this.runTools(calls);
    }
    return this;
  }

  private runModel({ chunks, rate }: Reply, calls: readonly Call[]): void {
    const task = this.open('model_request');
    const metadata = this.metadata('model_request', task);
    const id = `run-${randomUUID()}`;
    const send = (content: string, fields = {}): void =>
      this.emit(
        'messages',
        [{ content, ...BLANK, ...NO_CALLS, ...fields, id, type: 'ai' }, metadata],
        content,
      );

    for (const chunk of chunks) {
      this.at += 1000 / rate;
      send(chunk);
    }
    for (const [index, call] of calls.entries()) {
      send('', {
        tool_call_chunks: [{ index, id: call.id, name: call.name, args: '' }],
        tool_calls: [{ name: call.name, args: {}, id: call.id, type: 'tool_call' }],
      });
      for (const args of call.chunks) {
        this.at += call.replies ? STEP_MS : 1000 / rate;
        send('', {
          tool_call_chunks: [{ index, args }],
          invalid_tool_calls: [
            { name: '', args, error: 'Malformed args.', type: 'invalid_tool_call' },
          ],
        });
      }
    }
    const usage = {
      input_tokens: 1,
      output_tokens: chunks.length,
      total_tokens: chunks.length + 1,
    };
    send('', { usage_metadata: usage });
    const messages = [withCalls(chunks.join(''), calls, { id, usage_metadata: usage })];
    this.close(task, 'model_request', { messages });
    this.commit(messages);
  }

  private runTools(calls: readonly Call[]): void {
    const start = this.at;
    const tasks = calls.map(({ name, args, id }) =>
      this.open('tools', { lg_tool_call: { name, args, id, type: 'tool_call' } }),
    );
    let end = start;
    const answers = calls.map((call, index) => {
      const task = tasks[index]!;
      this.at = startOf(call, calls, start);
      if (call.replies) {
        const brief = [stored('human', call.args['description']!)];
        const namespace = [...this.namespace, `tools:${task}`];
        const child = new GraphRun(this.events, this.ids, brief, this.at, namespace);
        child.emit('lifecycle', { event: 'started', tool_call_id: call.id, namespace });
        this.at = child.play(call.replies).at;
        child.emit('lifecycle', { event: 'completed', tool_call_id: call.id, namespace });
      }
      const answer = answerTo(call);
      this.emit('messages', [answer, this.metadata('tools', task)]);
      this.close(task, 'tools', { files: {}, messages: [answer] });
      end = Math.max(end, this.at);
      return answer;
    });
    this.at = end;
    this.commit(answers);
  }

  private open(name: string, input: object = { messages: this.messages }): string {
    const id = randomUUID();
    const triggers = [name === 'tools' ? '__pregel_push' : `branch:to:${name}`];
    this.emit('tasks', { id, name, input, triggers, interrupts: [], metadata: this.owner() });
    return id;
  }

  private close(id: string, name: string, result: object): void {
    this.emit('updates', { [name]: result });
    this.emit('tasks', { id, name, result, interrupts: [], error: null });
  }

  private commit(messages: readonly StoredMessage[]): void {
    this.messages = [...this.messages, ...messages];
    this.at += STEP_MS;
    this.step++;
    this.emit('values', { messages: this.messages, files: {} });
  }

  private owner(): object {
    const name = this.namespace.length ? 'researcher' : 'cases';
    return { lc_agent_name: name, graph_id: 'cases', ...this.ids };
  }

  private metadata(node: string, task: string): object {
    const namespace = [...this.namespace, `${node}:${task}`].join('|');
    return {
      tags: [],
      ...this.owner(),
      ...DEPLOYMENT,
      langgraph_step: this.step,
      langgraph_node: node,
      langgraph_triggers: [`branch:to:${node}`],
      langgraph_path: ['__pregel_pull', node],
      langgraph_checkpoint_ns: namespace,
      checkpoint_ns: namespace,
    };
  }

  private emit(mode: string, data: unknown, text?: string): void {
    this.events.push({ at: this.at, name: [mode, ...this.namespace].join('|'), data, text });
  }
}
