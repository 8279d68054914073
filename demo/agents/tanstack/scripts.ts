import { findCodes } from '../typescript/built-in/airports.js';
import type { Reply, Script } from './scripted-adapter.js';
import type { Outcome, Turn } from './turn.js';

/** One tool call of a reply. */
export type Call = NonNullable<Reply['calls']>[number];

/** The airports that a request names, or the desk's home field. */
export function codesIn(request: string): [string, ...string[]] {
  const [first = 'KASE', ...others] = findCodes(request);
  return [first, ...others];
}

/** The legs that a request names, as "from … to …" pairs. */
export function legsIn(request: string): { origin: string; destination: string }[] {
  const [first, ...others] = codesIn(request);
  const stops = others.length > 0 ? others : ['KDEN'];
  return stops.map((destination, index) => ({ origin: stops[index - 1] ?? first, destination }));
}

/** The fuel planner's input for a request. */
export function flightIn(request: string): { minutes: number; gallonsPerHour: number } {
  return { minutes: Number(/\d+/.exec(request)?.[0] ?? 90), gallonsPerHour: 12 };
}

/** A script that opens a turn in one way, and reports once its calls are answered. */
export function callThen(open: Script, report: (turn: Turn) => string = summary): Script {
  return (turn) => (turn.outcomes.length === 0 ? open(turn) : { text: report(turn) });
}

/** A line for each answered call. */
export function summary({ outcomes }: Turn): string {
  const lines = outcomes.map(lineOf);
  return lines.length > 1 ? lines.map((line) => `- ${line}`).join('\n') : lines.join();
}

function lineOf({ name, result: { error, result } }: Outcome): string {
  if (error) return `The ${name} call did not go through.`;
  return typeof result === 'string' ? result : `The ${name} has reported.`;
}

/** A dispatch for one airport's field data. */
export function fieldData(code: string): Call {
  return ['field-researcher', { prompt: `Get field data at ${code}.` }];
}

/** A dispatch for one airport's weather. */
export function weather(code: string): Call {
  return ['weather-analyst', { prompt: `Get the weather at ${code}.` }];
}

/** The dispatches for whichever of field data and weather a request asks for. */
export function survey(request: string): Call[] {
  const wantsWeather = /weather/i.test(request);
  const wantsField = /field|runway|elevation/i.test(request);
  return codesIn(request).flatMap((code) => [
    ...(wantsField || !wantsWeather ? [fieldData(code)] : []),
    ...(wantsWeather || !wantsField ? [weather(code)] : []),
  ]);
}
