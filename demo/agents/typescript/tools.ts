import type { StructuredTool } from '@langchain/core/tools';
import { interrupt } from '@langchain/langgraph';
import { tool } from 'langchain';
import { z } from 'zod';
import airports from '../shared/airports.json' with { type: 'json' };
import descriptions from '../shared/tools.json' with { type: 'json' };

type ToolName = keyof typeof descriptions;
type Airport = (typeof airports)[number];

function named(name: ToolName): { name: string; description: string } {
  return { name, description: descriptions[name] };
}

function lookup(name: ToolName, read: (airport: Airport) => object): StructuredTool {
  return tool(
    ({ airport }) => {
      const code = airport.trim().toUpperCase();
      const found = airports.find((entry) => entry.code === code);
      return JSON.stringify({
        airport: code,
        ...(found ? read(found) : { error: `${code} is not on file.` }),
      });
    },
    { ...named(name), schema: z.object({ airport: z.string() }) },
  );
}

export const lookupFieldElevation = lookup('lookup_field_elevation', ({ name, elevation }) => ({
  name,
  elevation,
}));

export const lookupRunwayLength = lookup('lookup_runway_length', ({ runway, length }) => ({
  runway,
  length,
}));

export const lookupWeather = lookup('lookup_weather', ({ weather }) => weather);

/** Always fails, to show what a failed dispatch looks like. */
export const lookupNotams = tool(
  (): string => {
    throw new Error('The NOTAM service is not responding.');
  },
  { ...named('lookup_notams'), schema: z.object({ airport: z.string() }) },
);

export const listAirports = tool(() => JSON.stringify(airports, null, 2), {
  ...named('list_airports'),
  schema: z.object({}),
});

export const fileFlightPlan = tool(
  ({ origin, destination, altitude }) => `Filed ${origin} to ${destination} at ${altitude} ft.`,
  {
    ...named('file_flight_plan'),
    schema: z.object({ origin: z.string(), destination: z.string(), altitude: z.number().int() }),
  },
);

export const askPilot = tool(({ question }) => interrupt<string, unknown>(question), {
  ...named('ask_pilot'),
  schema: z.object({ question: z.string() }),
});

// Tools without a function interrupt the run, and the browser supplies their results.

export const getLocalTime = tool({ ...named('get_local_time'), schema: z.object({}) });

export const chooseRunway = tool({
  ...named('choose_runway'),
  schema: z.object({ airport: z.string(), runways: z.array(z.string()) }),
});
