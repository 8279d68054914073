import { chat, convertMessagesToModelMessages, mergeAgentTools } from '@tanstack/ai';
import type { StreamChunk } from '@tanstack/ai';
import { getByokKey } from '@tanstack/ai/byok/server';
import { AGENTS, weatherAnalyst } from './agents.js';
import { withBoard } from './board.js';
import { ChildStore } from './child-store.js';
import { askFirst, goAhead } from './go-ahead.js';
import { backgroundHost, runJob } from './jobs.js';
import type { Agent, Run } from './runs.js';
import { answerAlone, SCENARIOS } from './scenarios.js';
import { ScriptedAdapter } from './scripted-adapter.js';
import { readTurn } from './turn.js';

/** The desk's root agent. The user's last message picks the scenario that it plays. */
export function dispatcher(): Agent {
  const children = new ChildStore();
  return (run) =>
    run.resume ? answer(run, children) : withBoard(answer(run, children), run.state);
}

function answer(run: Run, children: ChildStore): AsyncIterable<StreamChunk> {
  const { messages, threadId, runId, parentRunId, resume, controllerOf } = run;
  const abortController = controllerOf(runId);
  const { request: prompt } = readTurn(convertMessagesToModelMessages(messages));
  if (/\bjob\b/i.test(prompt)) {
    return runJob({ agent: weatherAnalyst, prompt, threadId }, abortController.signal);
  }

  const scenario = SCENARIOS.find(({ when }) => when.test(prompt));
  const { asksFirst, keepsChildren, script = answerAlone } = scenario ?? {};
  return chat({
    adapter: new ScriptedAdapter(script),
    messages,
    threadId,
    runId,
    parentRunId,
    resume,
    abortController,
    tools: mergeAgentTools([], run.tools),
    interrupts: [goAhead],
    middleware: [...(keepsChildren ? [children.loader] : []), ...(asksFirst ? [askFirst] : [])],
    subagents: {
      agents: AGENTS,
      keys: (provider) => getByokKey(run.request, provider),
      binding: {
        start: backgroundHost(AGENTS, threadId, (id) => controllerOf(id).signal),
        chatMiddleware: keepsChildren ? [children.recorder] : [],
      },
      ...scenario?.subagents?.(prompt),
    },
  });
}
