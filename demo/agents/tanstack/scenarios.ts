import type { SubagentsBag } from '@tanstack/ai';
import { pickByDecision, pickByRule } from './router.js';
import type { Script } from './scripted-adapter.js';
import {
  callThen,
  codesIn,
  fieldData,
  flightIn,
  legsIn,
  survey,
  weather,
  type Call,
} from './scripts.js';
import { airportOf } from './tools.js';

/** How the desk handles one kind of request. */
export interface Scenario {
  when: RegExp;
  /** The dispatcher's replies. */
  script?: Script;
  subagents?: (request: string) => Partial<SubagentsBag>;
  /** Whether the pilot is asked for a go-ahead before anything is dispatched. */
  asksFirst?: boolean;
  /** Whether children are stored, so that `sessionId` can continue them. */
  keepsChildren?: boolean;
}

function dispatch(calls: (request: string) => Call[]): Script {
  return callThen(({ request }) => ({ text: 'Dispatching now.', calls: calls(request) }));
}

function forward(name: string): Script {
  return dispatch((prompt) => [[name, { prompt }]]);
}

/** The dispatcher's answer where no child is needed. */
export const answerAlone: Script = ({ attachments }) => ({
  reasoning: 'No specialist is needed for this.',
  text: attachments.length
    ? `I have your attachment (${attachments.join(', ')}).`
    : 'This is the dispatch desk. Ask for field data, weather, fuel or a flight plan.',
});

const followUp: Script = ({ request, outcomes: [first, second] }) => {
  if (!first) return { calls: [fieldData(codesIn(request)[0])] };
  if (second) return { text: 'The researcher remembered its report.' };
  const args = { prompt: 'What did you say earlier?', sessionId: first.result['subagentRunId'] };
  return { text: 'Following up in the same session.', calls: [['field-researcher', args]] };
};

/** The first that matches a request handles it. */
export const SCENARIOS: readonly Scenario[] = [
  { when: /^route\b/i, subagents: (request) => ({ router: () => pickByRule(request) }) },
  { when: /^decide\b/i, subagents: (request) => ({ router: () => pickByDecision(request) }) },
  {
    when: /sandbox/i,
    script: forward('records-clerk'),
    subagents: (request) => ({ sandbox: /\bmy\b/i.test(request) ? 'inherit' : 'own' }),
  },
  { when: /ask me/i, script: dispatch(survey), asksFirst: true },
  { when: /follow up/i, script: followUp, keepsChildren: true },
  {
    when: /wrong/i,
    script: dispatch(() => [
      ['fuel-planner', { minutes: 'ninety' }],
      ['baggage-handler', { prompt: 'Load the bags.' }],
    ]),
  },
  {
    when: /limit/i,
    script: dispatch((request) => codesIn(request).map(weather)),
    subagents: () => ({ limits: { maxCalls: 1 } }),
  },
  {
    when: /background/i,
    script: callThen(
      ({ request: prompt }) => {
        const name = /radar/i.test(prompt) ? 'radar-operator' : 'weather-watch';
        return { calls: [[name, { prompt, background: true }]] };
      },
      () => 'The watch has started. Carry on meanwhile.',
    ),
  },
  {
    when: /radar/i,
    script: forward('radar-operator'),
    subagents: (request) => (/second/i.test(request) ? { limits: { timeoutMs: 1000 } } : {}),
  },

  { when: /regional/i, script: forward('regional-lead') },
  {
    when: /\bfile\b/i,
    script: dispatch((request) =>
      legsIn(request).map(({ origin, destination }) => [
        'flight-plan-filer',
        { prompt: `File a flight plan from ${origin} to ${destination}.` },
      ]),
    ),
  },
  {
    when: /notam/i,
    script: dispatch((prompt) => [['notam-checker', { prompt }], fieldData(codesIn(prompt)[0])]),
  },
  {
    when: /fuel/i,
    script: dispatch((request) => [['fuel-planner', flightIn(request)]]),
  },
  { when: /chart/i, script: forward('chart-maker') },
  { when: /forecast/i, script: forward('forecaster') },
  {
    when: /local time/i,
    script: callThen(
      () => ({ calls: [['get_local_time', {}]] }),
      ({ outcomes }) => `Your browser says: ${outcomes.flatMap((o) => Object.values(o.result))}`,
    ),
  },
  {
    when: /choose/i,
    script: callThen(
      ({ request }) => {
        const [airport] = codesIn(request);
        const runways = airportOf(airport)?.runways ?? [];
        return { calls: [['choose_runway', { airport, runways }]] };
      },
      ({ outcomes }) => `You chose runway ${outcomes.flatMap((o) => Object.values(o.result))}.`,
    ),
  },
  {
    when: /weather|field|runway|elevation/i,
    script: callThen(({ request }) => ({
      reasoning: 'Each airport needs its own specialists, and they can work at the same time.',
      text: 'Dispatching now.',
      calls: survey(request),
    })),
  },
];
