import {
  chat,
  chatParamsFromRequest,
  convertMessagesToModelMessages,
  memoryStream,
  mergeAgentTools,
  resumeServerSentEventsResponse,
  toServerSentEventsResponse,
  type StreamChunk,
} from '@tanstack/ai';
import { getByokKey } from '@tanstack/ai/byok/server';
import { z } from 'zod';
import { AGENTS, weatherAnalyst } from './agents.js';
import { withBoard } from './board.js';
import { ChildStore } from './child-store.js';
import { backgroundHost, runJob } from './jobs.js';
import { answerAlone, SCENARIOS } from './scenarios.js';
import { ScriptedAdapter } from './scripted-adapter.js';
import { readTurn } from './turn.js';

type Params = Awaited<ReturnType<typeof chatParamsFromRequest>>;

/** The desk's endpoints. Runs are logged, so they outlive a connection and need `cancel` to end. */
export class Desk {
  private readonly children = new ChildStore();
  private readonly runs = new Map<string, AbortController>();

  /** Starts a run, and streams it. */
  async run(request: Request): Promise<Response> {
    const params = await chatParamsFromRequest(request);
    const abortController = this.controllerOf(params.runId);
    const chunks = this.answer(request, params, abortController);
    return toServerSentEventsResponse(params.resume ? chunks : withBoard(chunks, params.state), {
      abortController,
      durability: { adapter: memoryStream({ runId: params.runId }), batchWaitMs: 0 },
    });
  }

  /** Streams a run again, from the start or after `Last-Event-ID`. */
  replay(request: Request): Response {
    return resumeServerSentEventsResponse({ adapter: memoryStream(request) });
  }

  /** Ends a run or a background child, even one whose request is still on its way. */
  async cancel(request: Request): Promise<Response> {
    const { runId } = z.object({ runId: z.string() }).parse(await request.json());
    this.controllerOf(runId).abort();
    return new Response(null, { status: 204 });
  }

  /** Ends everything that is running. */
  cancelAll(): void {
    for (const controller of this.runs.values()) controller.abort();
  }

  private controllerOf(runId: string): AbortController {
    const controller = this.runs.get(runId) ?? new AbortController();
    this.runs.set(runId, controller);
    return controller;
  }

  private answer(
    request: Request,
    { messages, threadId, runId, parentRunId, resume, tools }: Params,
    abortController: AbortController,
  ): AsyncIterable<StreamChunk> {
    const { request: prompt } = readTurn(convertMessagesToModelMessages(messages));
    if (/\bjob\b/i.test(prompt)) {
      return runJob({ agent: weatherAnalyst, prompt, threadId }, abortController.signal);
    }

    const scenario = SCENARIOS.find(({ when }) => when.test(prompt));
    const { keepsChildren, script = answerAlone } = scenario ?? {};
    return chat({
      adapter: new ScriptedAdapter(script),
      messages,
      threadId,
      runId,
      parentRunId,
      resume,
      abortController,
      tools: mergeAgentTools([], tools),
      middleware: keepsChildren ? [this.children.loader] : [],
      subagents: {
        agents: AGENTS,
        keys: (provider) => getByokKey(request, provider),
        binding: {
          start: backgroundHost(AGENTS, threadId, (id) => this.controllerOf(id).signal),
          chatMiddleware: keepsChildren ? [this.children.recorder] : [],
        },
        ...scenario?.subagents?.(prompt),
      },
    });
  }
}
