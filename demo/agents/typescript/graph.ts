import { createDeepAgent } from 'deepagents';
import { createAgent, todoListMiddleware } from 'langchain';
import prompts from '../shared/prompts.json' with { type: 'json' };
import { contextSchema } from './model-choice.js';
import { role } from './roles.js';
import * as tools from './tools.js';

const fieldResearcher = {
  ...role('field-researcher'),
  tools: [tools.lookupFieldElevation, tools.lookupRunwayLength, tools.listAirports],
};

const weatherAnalyst = { ...role('weather-analyst'), tools: [tools.lookupWeather] };

const notamChecker = { ...role('notam-checker'), tools: [tools.lookupNotams] };

const flightPlanFiler = {
  ...role('flight-plan-filer'),
  tools: [tools.fileFlightPlan],
  interruptOn: { file_flight_plan: true },
};

const briefingWriter = {
  ...role('briefing-writer', todoListMiddleware()),
  tools: [tools.lookupFieldElevation, tools.lookupRunwayLength, tools.lookupWeather],
};

// A deep agent of its own, so that it can delegate further.
const regionalLead = {
  name: 'regional-lead',
  description: prompts['regional-lead'].description,
  runnable: createDeepAgent({
    ...role('regional-lead'),
    subagents: [fieldResearcher, weatherAnalyst],
  }),
};

// Runs in the background, on its own thread of this server.
export const weatherWatch = createAgent({ ...role('weather-watch'), tools: [tools.lookupWeather] });

const url = process.env['LANGGRAPH_API_URL'];
if (!url) throw new Error('LANGGRAPH_API_URL must hold the address of this server.');

export const dispatch = createDeepAgent({
  ...role('dispatch', todoListMiddleware()),
  tools: [tools.getLocalTime, tools.chooseRunway, tools.askPilot],
  contextSchema,
  subagents: [
    fieldResearcher,
    weatherAnalyst,
    regionalLead,
    flightPlanFiler,
    notamChecker,
    briefingWriter,
    {
      name: 'weather-watch',
      description: prompts['weather-watch'].description,
      graphId: 'weather-watch',
      url,
    },
  ],
});
