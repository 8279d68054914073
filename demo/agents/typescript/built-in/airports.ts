import airports from '../../shared/airports.json' with { type: 'json' };
import vocabulary from '../../shared/rules/vocabulary.json' with { type: 'json' };

/** The codes of the airports that a text names, in its order, repeats included. */
export function findCodes(text: string): string[] {
  const codes = new Map<number, string>();
  for (const match of text.matchAll(new RegExp(vocabulary.unlistedCode, 'g'))) {
    codes.set(match.index, match[0].toUpperCase());
  }
  for (const { code, aliases } of airports) {
    for (const match of text.matchAll(
      new RegExp(`\\b(${[code, ...aliases].join('|')})\\b`, 'gi'),
    )) {
      codes.set(match.index, code);
    }
  }
  return [...codes]
    .sort(([a], [b]) => a - b)
    .map(([, code]) => code)
    .filter((code, index, all) => code !== all[index - 1]);
}

/** An airport's entry, with the facts that the specialists' reports state about it. */
export function describeAirport(code: string, reports: string[]): { code: string; city: string } {
  const lines = reports
    .flatMap((report) => report.split('\n'))
    .filter((line) => line.includes(code));
  const facts = Object.entries(vocabulary.facts).map(([name, pattern]) => [
    name,
    new RegExp(pattern).exec(lines.join('\n'))?.[1] ?? '–',
  ]);
  const entry = airports.find((airport) => airport.code === code) ?? { code, city: '' };
  return Object.assign({ reported: Object.fromEntries(facts) }, entry);
}
