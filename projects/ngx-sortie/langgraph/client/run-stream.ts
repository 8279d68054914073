import type { StreamMode } from '@langchain/langgraph-sdk';
import { TransportError } from 'ngx-sortie';
import type { SubagentOptions } from '../config';
import type { Api } from './api';
import { EventRequest } from './event-source';
import { RunReader } from './run-reader';
import { threadPath } from './threads-client';
import type { RunHandle, RunStart, StoredRun, Wire } from './wire';

/** The modes whose events do not grow with the thread. */
const LEAN_MODES: readonly StreamMode[] = ['messages-tuple', 'updates', 'custom'];

/** `tasks` and `values` each repeat the whole state at every step, which a long thread cannot afford. */
function streamModes(
  isLong: boolean,
  { subagentNodes = [] }: SubagentOptions,
): readonly StreamMode[] {
  if (!isLong) return [...LEAN_MODES, 'tasks', 'values'];
  // Nothing else says when the task of a node ends.
  return subagentNodes.length > 0 ? [...LEAN_MODES, 'tasks'] : LEAN_MODES;
}

/** The run stream, which every LangGraph server speaks. */
export class RunStream implements Wire {
  constructor(private readonly api: Api) {}

  async start(threadId: string, start: RunStart): Promise<RunHandle> {
    const json = { ...this.toBody(start), on_disconnect: 'continue' };
    const request = new EventRequest(this.api, threadPath(threadId, 'runs', 'stream'), { json });
    const location = (await request.response).headers.get('Content-Location');
    const runId = /\/runs\/([^/?]+)/.exec(location ?? '')?.[1];
    if (runId) return new RunReader(this.api, threadId, runId, request);
    // Another origin may hide the header. The caller then finds the run, as after a lost answer.
    request.close();
    throw new TransportError('The server did not say which run it started.', 'network');
  }

  join(threadId: string, run: StoredRun): RunHandle {
    return new RunReader(this.api, threadId, run.run_id);
  }

  /** Starts a run without reading it. */
  async create(threadId: string, start: RunStart): Promise<void> {
    const request = { json: this.toBody(start), signal: this.api.lifetime };
    await this.api.streams.open(threadPath(threadId, 'runs'), request);
  }

  private toBody(start: RunStart): object {
    // Aegra wants a checkpoint from a run that only goes on. One without an id is the latest.
    const needsCheckpoint = start.checkpointId || !(start.input || start.resume);
    return {
      assistant_id: start.assistantId ?? this.api.config.assistantId,
      input: start.input,
      command: start.resume && { resume: start.resume },
      checkpoint: needsCheckpoint
        ? { checkpoint_id: start.checkpointId, checkpoint_ns: '' }
        : undefined,
      metadata: start.metadata,
      // Aegra neither lists a run's own metadata nor hands it on to checkpoints.
      config: { metadata: start.metadata },
      stream_mode: streamModes(start.isLong, this.api.config),
      stream_subgraphs: true,
      stream_resumable: true,
      multitask_strategy: 'reject',
      if_not_exists: 'create',
    };
  }
}
