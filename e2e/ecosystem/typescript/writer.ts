// A deep agent whose tools write progress and generative UI, at the root and in a subagent.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BaseMessage } from '@langchain/core/messages';
import { ReducedValue, StateSchema } from '@langchain/langgraph';
import {
  typedUi,
  uiMessageReducer,
  type RemoveUIMessage,
  type UIMessage,
} from '@langchain/langgraph-sdk/react-ui/server';
import { createDeepAgent } from 'deepagents';
import { createMiddleware, tool, type ToolRuntime } from 'langchain';
import { z } from 'zod';
import { gpt, role } from './models.js';

type Runtime = ToolRuntime<{ messages: BaseMessage[] }>;
type UiUpdate = UIMessage | RemoveUIMessage;

const uiMiddleware = createMiddleware({
  name: 'Ui',
  stateSchema: new StateSchema({
    ui: new ReducedValue(
      z.array(z.any()).default(() => []),
      {
        inputSchema: z.any(),
        reducer: (all: UIMessage[], update: UiUpdate | UiUpdate[]) => uiMessageReducer(all, update),
      },
    ),
  }),
});

const lastOfType = (type: string, { state }: Runtime) =>
  state.messages.findLast((message) => message.type === type)!;

/** In a slow conversation, each write stays long enough for a test to see it. */
const pause = (runtime: Runtime) =>
  sleep(/slowly/i.test(lastOfType('human', runtime).text) ? 1000 : 50);

const schema = z.object({ field: z.string() });

const survey = tool(
  async ({ field }, runtime: Runtime) => {
    const updates = [
      `Driving to ${field}`,
      { progress: `Measuring ${field}` },
      { status: `Checking ${field}` },
      { message: `Leaving ${field}` },
      { field, done: 4, of: 4 },
    ];
    for (const update of updates) {
      runtime.writer?.(update);
      await pause(runtime);
    }
    return `${field} is surveyed.`;
  },
  { name: 'survey', description: 'Survey an airfield.', schema },
);

const showGauge = tool(
  async ({ field }, runtime: Runtime) => {
    const ui = typedUi({ ...runtime, writer: runtime.writer ?? undefined });
    const message = { id: lastOfType('ai', runtime).id };
    const spinner = ui.push({ name: 'spinner', props: { label: `Reading ${field}` } }, { message });
    const gauge = ui.push({ name: 'gauge', props: { field, knots: 0 } }, { message });
    await pause(runtime);
    ui.push({ id: gauge.id, name: 'gauge', props: { knots: 12 } }, { message, merge: true });
    ui.delete(spinner.id);
    return 'The gauge is shown.';
  },
  { name: 'show_gauge', description: "Show an airfield's wind gauge.", schema },
);

const shared = { tools: [survey, showGauge], middleware: [uiMiddleware] };

export const writer = createDeepAgent({
  ...shared,
  model: gpt,
  systemPrompt: role('writer'),
  subagents: [
    { ...shared, name: 'scout', description: 'Scouts an airfield.', systemPrompt: role('scout') },
  ],
});
