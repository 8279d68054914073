import { toolDefinition, type AnyServerTool } from '@tanstack/ai';
import { z } from 'zod';
import airports from '../shared/airports.json' with { type: 'json' };
import descriptions from '../shared/tools.json' with { type: 'json' };

type Airport = (typeof airports)[number];

/** The entry of an airport that is on file. */
export function airportOf(code: string): Airport | undefined {
  return airports.find((airport) => airport.code === code);
}

function lookup(name: keyof typeof descriptions, read: (found: Airport) => object): AnyServerTool {
  return toolDefinition({
    name,
    description: descriptions[name],
    inputSchema: z.object({ airport: z.string() }),
  }).server(({ airport }) => {
    const found = airportOf(airport);
    return { airport, ...(found ? read(found) : { error: `${airport} is not on file.` }) };
  });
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

export const fileFlightPlan = toolDefinition({
  name: 'file_flight_plan',
  description: descriptions.file_flight_plan,
  inputSchema: z.object({
    origin: z.string(),
    destination: z.string(),
    altitude: z.number().int(),
  }),
  needsApproval: true,
  approvalSchema: { reject: z.object({ reason: z.string() }) },
}).server(
  ({ origin, destination, altitude }) => `Filed ${origin} to ${destination} at ${altitude} ft.`,
);
