import {
  BaseEvaluateAdapter,
  decide,
  subagentRoute,
  type SubagentRouterPick,
  type WireAnswer,
} from '@tanstack/ai';
import type { EvaluateAdapterResult, EvaluateOptions } from '@tanstack/ai/adapters';
import { briefingWriter, fieldResearcher, weatherAnalyst } from './agents.js';
import { flightIn } from './scripts.js';

const FIELD = 'field-researcher';
const WEATHER = 'weather-analyst';
const WRITER = 'briefing-writer';

/** One rule for each form that a router's pick can take. The first that matches decides. */
const picks = (request: string): (readonly [RegExp, SubagentRouterPick])[] => [
  [
    /file/i,
    { steps: [{ names: [WEATHER] }, { names: ['flight-plan-filer'] }, { names: [WRITER] }] },
  ],
  [/briefing/i, { steps: [{ names: [FIELD, WEATHER], order: 'parallel' }, { names: [WRITER] }] }],
  [/fuel/i, { name: 'fuel-planner', input: flightIn(request) }],
  [/then/i, { names: [FIELD, WEATHER], order: 'sequence' }],
  [/field.*weather/i, [FIELD, WEATHER]],
  [/weather/i, WEATHER],
  [/field/i, FIELD],
  [/notam/i, { steps: [{ names: ['notam-checker'] }, { names: [WRITER] }] }],
];

/** Picks the children for a request by rule. */
export function pickByRule(request: string): SubagentRouterPick {
  return picks(request).find(([pattern]) => pattern.test(request))?.[1] ?? 'main';
}

/** Picks them by asking a decision model, with the writer after the others. */
export async function pickByDecision(request: string): Promise<SubagentRouterPick> {
  const route = subagentRoute([fieldResearcher, weatherAnalyst, briefingWriter], {
    then: [WRITER],
  });
  const adapter = new KeywordDecider();
  return route.pick(await decide({ adapter, state: request, questions: route.questions }));
}

/** Says yes to an agent when the request holds the first word of its name. */
class KeywordDecider extends BaseEvaluateAdapter {
  readonly name = 'scripted';

  constructor() {
    super({}, 'scripted-decider-1');
  }

  async evaluate({ state, questions }: EvaluateOptions): Promise<EvaluateAdapterResult> {
    const request = String(state).toLowerCase();
    const answers = Object.entries(questions).map(([name, { type }]): [string, WireAnswer] => [
      name,
      type === 'choice'
        ? { type, choice: 'parallel', probabilities: { parallel: 1, sequence: 0 }, confidence: 1 }
        : { type: 'noul', noul: Number(request.includes(name.replace(/-.*/, ''))) },
    ]);
    return {
      model: this.model,
      answers: Object.fromEntries(answers),
      usage: { promptTokens: 0, completionTokens: 0, totalTokens: 0 },
    };
  }
}
