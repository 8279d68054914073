import {
  chatParamsFromRequest,
  memoryStream,
  resumeServerSentEventsResponse,
  toServerSentEventsResponse,
  type StreamChunk,
} from '@tanstack/ai';
import { z } from 'zod';

/** One run to answer. */
export interface Run extends Awaited<ReturnType<typeof chatParamsFromRequest>> {
  request: Request;
  /** Aborts when the run, or the background child, with this id is cancelled. */
  controllerOf(runId: string): AbortController;
}

/** What answers a run. */
export type Agent = (run: Run) => AsyncIterable<StreamChunk>;

/** An agent's endpoints. Runs are logged, so they outlive a connection and need `cancel` to end. */
export class Runs {
  private readonly controllers = new Map<string, AbortController>();

  constructor(private readonly agent: Agent) {}

  /** Starts a run, and streams it. */
  async start(request: Request): Promise<Response> {
    const params = await chatParamsFromRequest(request);
    const chunks = this.agent({ ...params, request, controllerOf: (id) => this.controllerOf(id) });
    return toServerSentEventsResponse(chunks, {
      abortController: this.controllerOf(params.runId),
      durability: { adapter: memoryStream({ runId: params.runId }), batchWaitMs: 0 },
    });
  }

  /** Streams a run again, after the event that `offset` names. */
  replay(request: Request): Response {
    // A page may ask for a run that never arrived, which is not worth logging as an error.
    return resumeServerSentEventsResponse({ adapter: memoryStream(request), debug: false });
  }

  /** Ends a run or a background child, even one whose request is still on its way. */
  async cancel(request: Request): Promise<Response> {
    const { runId } = z.object({ runId: z.string() }).parse(await request.json());
    this.controllerOf(runId).abort();
    return new Response(null, { status: 204 });
  }

  /** Ends everything that is running. */
  cancelAll(): void {
    for (const controller of this.controllers.values()) controller.abort();
  }

  private controllerOf(runId: string): AbortController {
    const controller = this.controllers.get(runId) ?? new AbortController();
    this.controllers.set(runId, controller);
    return controller;
  }
}
