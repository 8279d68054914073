import { setTimeout as sleep } from 'node:timers/promises';
import { createDeepAgent } from 'deepagents';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { named } from './parts.js';
import { numbersIn, oneTo, ScriptedModel } from './scripted-model.js';

const wait = tool(({ seconds }, { signal }) => sleep(seconds * 1000, 'Waited.', { signal }), {
  ...named('wait'),
  schema: z.object({ seconds: z.number() }),
});

export const watcher = createAgent({
  model: new ScriptedModel((request, step) => {
    const [watch, seconds] = numbersIn(request);
    return step ? [`Watch ${watch} is over.`] : ['Watching.', { name: 'wait', args: { seconds } }];
  }),
  tools: [wait],
});

export const watchers = createDeepAgent({
  model: new ScriptedModel((request, step) => {
    if (!/^watch \d/.test(request)) return ['Nothing to do.'];
    if (step) return ['All started.'];
    const [count = 0, seconds = 20] = numbersIn(request);
    const calls = oneTo(count).map((n) => ({
      name: 'start_async_task',
      args: { agentName: 'watcher', description: `Keep watch ${n} for ${seconds} s.` },
    }));
    return ['Starting.', ...calls];
  }),
  subagents: [{ ...named('watcher'), graphId: 'watcher', url: process.env['LANGGRAPH_API_URL']! }],
});
