import { defineAgent } from 'ngx-sortie';
import * as z from 'zod/mini';

// By default zod probes for `eval`, which a strict Content-Security-Policy reports.
z.config({ jitless: true });

const airport = z.object({ airport: z.string() });

const weather = z.object({
  airport: z.string(),
  category: z.enum(['VFR', 'MVFR', 'IFR', 'LIFR']),
  wind: z.string(),
  visibility: z.string(),
  sky: z.string(),
  temperature: z.string(),
});

/** The desk's shapes, declared once for both wires. It imports nothing from a server. */
export const desk = defineAgent({
  tools: {
    get_local_time: {},
    choose_runway: {
      input: z.object({ airport: z.string(), runways: z.array(z.string()) }),
      output: z.string(),
    },
  },
  subagents: {
    'weather-analyst': { tools: { lookup_weather: { input: airport, output: weather } } },
    'field-researcher': {},
    'regional-lead': {},
    'flight-plan-filer': {},
    'notam-checker': {},
    'briefing-writer': {},
    'weather-watch': {},
  },
});

export type Desk = typeof desk;
