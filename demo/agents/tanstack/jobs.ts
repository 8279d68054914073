import {
  createSubagentId,
  memoryStream,
  runAgentStream,
  type DefinedAgent,
  type StreamChunk,
  type SubagentBinding,
} from '@tanstack/ai';

/** A child to run with no parent chat. */
export interface Job {
  agent: DefinedAgent;
  prompt: string;
  threadId: string;
}

/** Runs a child from server code. The stream has `SUBAGENT_*` events, and no `RUN_*` ones. */
export function runJob(
  { agent, prompt, threadId }: Job,
  abortSignal: AbortSignal,
  subagentRunId = createSubagentId(),
): AsyncIterable<StreamChunk> {
  return runAgentStream(agent, {
    threadId,
    abortSignal,
    input: undefined,
    messages: [{ role: 'user', content: prompt }],
    runId: subagentRunId,
    parentRunId: subagentRunId,
    subagentRunId,
  });
}

/**
 * Starts the children that a model calls with `background: true`, in place of
 * `@tanstack/ai-harness`. Each is logged as a run under its own id, which a page can replay.
 */
export function backgroundHost(
  agents: readonly DefinedAgent[],
  threadId: string,
  signalOf: (runId: string) => AbortSignal,
): NonNullable<SubagentBinding['start']> {
  return async ({ agent: name, prompt = '' }) => {
    const agent = agents.find((candidate) => candidate.name === name);
    if (!agent) throw new Error(`Unknown subagent: ${name}`);
    const subagentRunId = createSubagentId();
    const chunks = runJob({ agent, prompt, threadId }, signalOf(subagentRunId), subagentRunId);
    return { subagentRunId, done: log(subagentRunId, chunks) };
  };
}

async function log(runId: string, chunks: AsyncIterable<StreamChunk>): Promise<void> {
  const stream = memoryStream({ runId });
  for await (const chunk of chunks) await stream.append([chunk]);
  await stream.close();
}
