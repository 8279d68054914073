// An agent with a tool for each way to ask a person.
import { interrupt } from '@langchain/langgraph';
import type { ActionRequest, HumanInterrupt, HumanResponse } from '@langchain/langgraph/prebuilt';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import { z } from 'zod';
import { gpt, role } from './models.js';

const Load = z.object({
  passengers: z.int().min(0).describe('People on board'),
  rules: z.enum(['VFR', 'IFR']),
  hazardous: z.boolean().default(false),
  remarks: z.string().nullish(),
});

const filePlan = tool(({ destination, altitude }) => `Filed to ${destination} at ${altitude} ft.`, {
  name: 'file_plan',
  description: 'File a flight plan.',
  schema: z.object({ destination: z.string(), altitude: z.int() }),
});

const confirmFuel = tool(
  () =>
    interrupt('Order fuel?', { responseSchema: z.boolean() })
      ? 'Fuel ordered.'
      : 'No fuel ordered.',
  { name: 'confirm_fuel', description: 'Ask whether to order fuel.', schema: z.object({}) },
);

const askLoad = tool(
  () => {
    const load: z.infer<typeof Load> = interrupt(
      { question: 'What is the load?' },
      { responseSchema: Load },
    );
    return `${load.passengers} passengers under ${load.rules}.`;
  },
  { name: 'ask_load', description: 'Ask what the flight carries.', schema: z.object({}) },
);

const sendNotice = tool(
  (args) => {
    const [response] = interrupt<HumanInterrupt[], [HumanResponse]>([
      {
        action_request: { action: 'send_notice', args },
        config: { allow_accept: true, allow_edit: true, allow_respond: true, allow_ignore: true },
        description: 'Review this notice.',
      },
    ]);
    switch (response.type) {
      case 'accept':
        return `Sent: ${args.body}`;
      case 'edit':
        return `Sent: ${(response.args as ActionRequest).args['body']}`;
      case 'response':
        return `Not sent: ${response.args as string}`;
      case 'ignore':
        return 'Not sent.';
    }
  },
  {
    name: 'send_notice',
    description: 'Send a notice, after a review in the format of Agent Inbox.',
    schema: z.object({ to: z.string(), body: z.string() }),
  },
);

export const approvals = createAgent({
  model: gpt,
  tools: [filePlan, confirmFuel, askLoad, sendNotice],
  systemPrompt: role('approver'),
  middleware: [
    humanInTheLoopMiddleware({ interruptOn: { file_plan: true }, interruptMode: 'per_call' }),
  ],
});
