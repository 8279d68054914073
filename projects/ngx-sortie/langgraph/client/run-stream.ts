import type { StreamMode } from '@langchain/langgraph-sdk';
import { TransportError } from 'ngx-sortie';
import type { Api } from './api';
import { EventRequest } from './event-source';
import { LEAN_MODES, RunReader } from './run-reader';
import type { RunHandle, RunStart, StoredRun, Wire } from './wire';

/** `values` and `tasks` each repeat the whole state at every step, which only a short thread can afford. */
const LONG_THREAD_MODES: readonly StreamMode[] = [...LEAN_MODES, 'tasks'];
const SHORT_THREAD_MODES: readonly StreamMode[] = [...LONG_THREAD_MODES, 'values'];

/** Marks a long thread's run, for servers that do not list a run's modes. */
const LONG_KEY = 'sortie_long';

/** The run stream, which every LangGraph server speaks. */
export class RunStream implements Wire {
  constructor(private readonly api: Api) {}

  async start(threadId: string, start: RunStart): Promise<RunHandle> {
    // Aegra wants a checkpoint from a run that only goes on. One without an id is the latest.
    const needsCheckpoint = start.checkpointId || !(start.input || start.resume);
    const json = {
      assistant_id: this.api.config.assistantId,
      input: start.input,
      command: start.resume && { resume: start.resume },
      checkpoint: needsCheckpoint
        ? { checkpoint_id: start.checkpointId, checkpoint_ns: '' }
        : undefined,
      metadata: start.metadata,
      // Aegra neither lists a run's own metadata nor hands it on to checkpoints.
      config: { metadata: { ...start.metadata, [LONG_KEY]: start.isLong || undefined } },
      stream_mode: start.isLong ? LONG_THREAD_MODES : SHORT_THREAD_MODES,
      stream_subgraphs: true,
      stream_resumable: true,
      multitask_strategy: 'reject',
      if_not_exists: 'create',
    };
    const runs = `/threads/${encodeURIComponent(threadId)}/runs`;
    if (start.isLong) {
      // Only a join can leave out a mode that the run has.
      const response = await this.api.streams.open(runs, { json, signal: this.api.lifetime });
      const { run_id: runId }: StoredRun = await response.json();
      return new RunReader(this.api, threadId, runId, { isLong: true });
    }

    const body = { json: { ...json, on_disconnect: 'continue' } };
    const request = new EventRequest(this.api, `${runs}/stream`, body);
    const location = (await request.response).headers.get('Content-Location');
    const runId = /\/runs\/([^/?]+)/.exec(location ?? '')?.[1];
    if (runId) return new RunReader(this.api, threadId, runId, { isLong: false, request });
    // Another origin may hide the header. The caller then finds the run, as after a lost answer.
    request.close();
    throw new TransportError('The server did not say which run it started.', 'network');
  }

  join(threadId: string, run: StoredRun): RunHandle {
    const modes = run.kwargs?.stream_mode;
    const isLong = modes
      ? !modes.includes('values') && LONG_THREAD_MODES.every((mode) => modes.includes(mode))
      : run.config?.metadata?.[LONG_KEY] === true;
    return new RunReader(this.api, threadId, run.run_id, { isLong, isRejoin: true });
  }
}
