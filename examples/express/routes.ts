// The endpoints that the chat needs for live runs, reload and Stop. Put them behind your sign-in.
import type { RunnableConfig } from '@langchain/core/runnables';
import { json, Router, type Request, type Response } from 'express';
import { Run, type Graph } from './run.js';
import { toCheckpoint, toJson } from './wire.js';

type ThreadRequest = Request<{ thread: string }>;

export function createRouter(graph: Graph): Router {
  const router = Router().use(json({ limit: '32mb' }));
  const latestRuns = new Map<string, Run>();

  function configOf({ params, body }: ThreadRequest): RunnableConfig {
    const namespace: string = body?.checkpoint?.checkpoint_ns ?? '';
    // LangGraph cannot find a graph that a tool runs, and with this key does not look.
    const direct = namespace.startsWith('tools:') && { __pregel_checkpointer: graph.checkpointer };
    return { configurable: { thread_id: params.thread, checkpoint_ns: namespace, ...direct } };
  }

  async function stream(
    thread: string,
    run: Run,
    after: number,
    response: Response,
  ): Promise<void> {
    response.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Content-Location': `/threads/${thread}/runs/${run.id}`,
    });
    response.flushHeaders();
    for await (const event of run.read(after)) {
      if (response.destroyed) return;
      response.write(event);
    }
    response.end();
  }

  async function sendState(request: ThreadRequest, response: Response): Promise<void> {
    response.type('json').send(toJson(toCheckpoint(await graph.getState(configOf(request)))));
  }

  router.post('/threads/:thread/runs{/stream}', ({ params: { thread }, path, body }, response) => {
    if (latestRuns.get(thread)?.isRunning) return response.status(409).send('This thread is busy.');
    const run = new Run(graph, thread, body);
    latestRuns.set(thread, run);
    if (path.endsWith('/stream')) return stream(thread, run, -1, response);
    return response.json(run.describe());
  });

  router.get('/threads/:thread/runs', ({ params }, response) =>
    response.json([latestRuns.get(params.thread)?.describe() ?? []].flat()),
  );

  router.all('/threads/:thread/runs/:run{/:action}', async (request, response) => {
    const { thread, action } = request.params;
    const run = latestRuns.get(thread);
    if (run?.id !== request.params.run) return response.status(404).send('There is no such run.');
    if (action === 'stream') {
      return stream(thread, run, Number(request.get('Last-Event-ID') ?? -1), response);
    }
    if (action === 'cancel' && request.method === 'POST') await run.cancel();
    return response.json(run.describe());
  });

  router.get('/threads/:thread/state', sendState);
  router.post('/threads/:thread/state/checkpoint', sendState);

  router.post('/threads/:thread/state', async (request, response) => {
    await graph.updateState(configOf(request), null, '__end__');
    response.status(204).end();
  });

  router.post('/threads/:thread/history', async (request, response) => {
    const { limit, before, metadata: filter } = request.body;
    const checkpoints = [];
    for await (const state of graph.getStateHistory(configOf(request), { limit, before, filter })) {
      checkpoints.push(toCheckpoint(state));
    }
    response.type('json').send(toJson(checkpoints));
  });

  return router;
}
