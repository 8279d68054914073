import type { Message, RunAgentInput } from '@ag-ui/core';
import type { BrowserToolDeclaration } from 'ngx-sortie';
import type { AgUiOptions } from '../options';
import type { StoredRun, StoredTurn } from '../storage/format';
import type { History } from '../translate/conversation';
import type { Reply } from '../translate/interrupts/wait';
import { PROTOCOL_VERSION } from '../wire/events';

const NO_PARAMETERS = { type: 'object', properties: {} };

/** What a run is, beside the conversation so far. */
export interface RunDetails {
  readonly run: StoredRun;
  readonly context: StoredTurn['context'];
  readonly tools: readonly BrowserToolDeclaration[];
}

/** The body of the request that starts a run. */
export function toRunInput(
  { messages, state, replies, parentRunId }: History,
  { run, context = {}, tools }: RunDetails,
  { forwardedProps = {} }: AgUiOptions,
): RunAgentInput {
  const resume = replies.flatMap((reply) => reply.resume ?? []);
  const props = typeof forwardedProps === 'function' ? forwardedProps() : forwardedProps;
  return {
    protocolVersion: PROTOCOL_VERSION,
    threadId: run.threadId,
    runId: run.id,
    ...(resume.length > 0 && { resume, parentRunId }),
    state,
    messages: [...messages, ...toMessages(replies, run.id)],
    tools: tools.map(({ name, description = '', parameters = NO_PARAMETERS }) => ({
      name,
      description,
      parameters,
    })),
    context: Object.entries(context)
      .filter(([, value]) => value !== undefined)
      .map(([description, value]) => ({
        description,
        value: typeof value === 'string' ? value : JSON.stringify(value),
      })),
    forwardedProps: { ...props, ...toGraphCommand(replies) },
  };
}

/** The calls share one message, because ADK acts only on the answers to the last message. */
function toMessages(replies: readonly Reply[], runId: string): Message[] {
  const results = replies.flatMap(({ message }) => message ?? []);
  const toolCalls = replies.flatMap(({ call }) => call ?? []);
  if (toolCalls.length === 0) return results;
  return [{ id: `${runId}:calls`, role: 'assistant', toolCalls }, ...results];
}

/** ag-ui-langgraph's own way to resume a graph. It reads a text as JSON. */
function toGraphCommand(replies: readonly Reply[]): object | undefined {
  const commands = replies.flatMap(({ command }) => (command ? [command] : []));
  const [first] = commands;
  if (!first) return undefined;
  const [id, value] = first;
  if (id !== undefined) return { command: { resume: Object.fromEntries(commands) } };
  return { command: { resume: typeof value === 'string' ? JSON.stringify(value) : value } };
}
