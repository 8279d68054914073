import { defineAgent, keyedAdapter, type AnyServerTool, type DefinedAgent } from '@tanstack/ai';
import { z } from 'zod';
import prompts from '../shared/prompts.json' with { type: 'json' };
import { ChartAdapter } from './chart-adapter.js';
import { ScriptedAdapter, type Script } from './scripted-adapter.js';
import { callThen, codesIn, legsIn, survey } from './scripts.js';
import * as tools from './tools.js';
import type { Turn } from './turn.js';

/** The provider whose key the page sends as `x-byok-skyfeed`. */
const KEYED_PROVIDER = 'skyfeed';

function specialist(
  name: keyof typeof prompts,
  script: Script,
  team: { tools?: AnyServerTool[]; agents?: DefinedAgent[] } = {},
): DefinedAgent {
  return defineAgent({
    name,
    description: prompts[name].description,
    run: (context) =>
      context.chat({
        adapter: new ScriptedAdapter(script),
        systemPrompts: [prompts[name].systemPrompt],
        tools: team.tools,
        subagents: team.agents && { agents: team.agents },
      }),
  });
}

function lookUp(...names: string[]): Script {
  return ({ request }) => ({
    calls: names.map((name) => [name, { airport: codesIn(request)[0] }]),
  });
}

/** Words a turn's lookups, unless the airport is not on file. */
function report(words: (facts: Record<string, unknown>, turn: Turn) => string) {
  return (turn: Turn): string => {
    const facts: Record<string, unknown> = Object.assign({}, ...turn.outcomes.map((o) => o.result));
    return String(facts['error'] ?? words(facts, turn));
  };
}

const weatherReport = report(
  ({ airport, category, wind, visibility, sky, temperature }) =>
    `${airport} is **${category}**: wind ${wind}, visibility ${visibility}, ${sky}, ${temperature}.`,
);

const researchScript = callThen(
  lookUp('lookup_field_elevation', 'lookup_runway_length'),
  report(
    ({ airport, name, elevation, runway, length }) =>
      `${airport} (${name}) sits at **${elevation}**. Runway ${runway} is **${length}** long.`,
  ),
);

export const fieldResearcher = specialist(
  'field-researcher',
  (turn) =>
    /earlier/.test(turn.request)
      ? { text: `Earlier I reported: ${turn.previousAnswer}` }
      : researchScript(turn),
  { tools: [tools.lookupFieldElevation, tools.lookupRunwayLength] },
);

export const weatherAnalyst = specialist(
  'weather-analyst',
  callThen(lookUp('lookup_weather'), weatherReport),
  { tools: [tools.lookupWeather] },
);

export const flightPlanFiler = specialist(
  'flight-plan-filer',
  callThen(
    ({ request }) => ({
      calls: legsIn(request).map((leg) => ['file_flight_plan', { ...leg, altitude: 16_000 }]),
    }),
    ({ outcomes }) =>
      outcomes
        .map(({ args, result }) =>
          'result' in result
            ? result['result']
            : `${args['origin']} to ${args['destination']} was not filed. ${result['reason']}`.trim(),
        )
        .join(' '),
  ),
  { tools: [tools.fileFlightPlan] },
);

export const regionalLead = specialist(
  'regional-lead',
  callThen(({ request }) => ({
    calls: /file/i.test(request) ? [['flight-plan-filer', { prompt: request }]] : survey(request),
  })),
  { agents: [fieldResearcher, weatherAnalyst, flightPlanFiler] },
);

export const briefingWriter = specialist('briefing-writer', ({ request, notes }) => ({
  text: `**Briefing for ${codesIn(request)[0]}**\n\n${notes || 'No reports came in.'}`,
}));

export const notamChecker = specialist('notam-checker', () => ({
  text: 'Reading the NOTAM feed',
  failure: 'The NOTAM service is not responding.',
}));

export const weatherWatch = specialist(
  'weather-watch',
  (turn) =>
    turn.outcomes.length < 3
      ? { ...lookUp('lookup_weather')(turn), text: `Taking reading ${turn.outcomes.length + 1}.` }
      : { text: `The watch is over. ${weatherReport(turn)}` },
  { tools: [tools.lookupWeather] },
);

/** Stalls, so that a limit or the user can end it. */
export const radarOperator = defineAgent({
  name: 'radar-operator',
  description: 'Waits for the next radar sweep.',
  run: (context) =>
    context.chat({
      adapter: new ScriptedAdapter(() => ({ text: 'Waiting for the next sweep', stall: 60_000 })),
    }),
});

export const fuelPlanner = defineAgent({
  name: 'fuel-planner',
  description: 'Works out the fuel for a flight of a given length.',
  inputSchema: z.object({ minutes: z.number().positive(), gallonsPerHour: z.number().positive() }),
  run: async ({ input: { minutes, gallonsPerHour } }) => ({
    tripGallons: (minutes / 60) * gallonsPerHour,
    reserveGallons: 0.75 * gallonsPerHour,
  }),
});

export const chartMaker = defineAgent({
  name: 'chart-maker',
  description: 'Charts the field elevation of every airport on file.',
  produces: 'image',
  run: (context) =>
    context.generateImage({ adapter: new ChartAdapter(), prompt: 'Field elevations' }),
});

export const forecaster = defineAgent({
  name: 'forecaster',
  description: "Reads a paid forecast with the user's own key.",
  run: async (context) => {
    const model = keyedAdapter(
      KEYED_PROVIDER,
      (key) =>
        new ScriptedAdapter(() => ({
          text: `The forecast is steady. It was read with the key that ends in ${key.slice(-4)}.`,
        })),
    );
    return context.chat({ adapter: await context.keys.adapter(model) });
  },
});

/** A sandbox belongs to a thread id, so the id that a child gets decides whose files it sees. */
export const recordsClerk = defineAgent({
  name: 'records-clerk',
  description: 'Says which sandbox it works in.',
  run: async ({ threadId }) => `Working in the sandbox of thread \`${threadId}\`.`,
});

/** Every child that the dispatcher can start. */
export const AGENTS: readonly DefinedAgent[] = [
  fieldResearcher,
  weatherAnalyst,
  flightPlanFiler,
  regionalLead,
  briefingWriter,
  notamChecker,
  weatherWatch,
  radarOperator,
  fuelPlanner,
  chartMaker,
  forecaster,
  recordsClerk,
];
