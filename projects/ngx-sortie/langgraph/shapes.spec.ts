/** @jest-environment node */
import fc from 'fast-check';
import { outline } from 'ngx-sortie/testing';
import { LANGUAGES, RecordedServer, recording } from './fixtures/recorded-server';
import { connect, takeTurn } from './fixtures/replay';
import { brief, SHAPES } from './fixtures/shapes';

/** Hand-written patterns, whose model reports no fixed usage. */
const PATTERNS: Record<string, string[]> = {
  reflection: [
    'assistant: First draft.',
    'assistant: Make it shorter.',
    'assistant: Second draft.',
  ],
  team: [
    'step route',
    '@scout complete',
    '  echo complete',
    '  assistant: Alpha is open.',
    'assistant: Alpha is open.',
    'step route',
    'assistant: All done.',
  ],
  'map-reduce': ['step condense', 'step condense', 'assistant: All done.'],
};

describe.each(LANGUAGES)('a graph on the %s server', (language) => {
  const shapes = Object.entries(SHAPES).filter(([, { only }]) => (only ?? language) === language);

  async function play(name: string, prepare = (server: RecordedServer): unknown => server) {
    const server = new RecordedServer(recording(language, name));
    prepare(server);
    const { agent, warnings } = connect(server);
    const answers = new Set<string>();
    agent.events$.subscribe(() => answers.add(agent.messages().at(-1)?.text() ?? ''));
    await takeTurn(agent);
    expect([agent.status(), warnings]).toEqual(['idle', []]);
    return { agent, lines: brief(outline(agent)), answers: [...answers] };
  }

  it.each(shapes)('%s shows its work as work, and counts every model call', async (name, shape) => {
    const { agent, lines, answers } = await play(name);
    expect([lines, agent.usage()?.totalTokens]).toEqual([shape.lines, shape.modelCalls * 1000]);
    // Only prose from a root node cannot be told from the answer while it streams.
    expect(answers.filter((text) => /INTERNAL(?! draft| ?$)|^\{/.test(text))).toEqual([]);
  });

  it.each(Object.entries(PATTERNS))('%s', async (name, expected) => {
    expect((await play(name)).lines).toEqual(expected);
  });

  it('ends the same wherever its stream is cut', async () => {
    const property = fc.asyncProperty(
      fc.constantFrom(...shapes),
      fc.nat(200),
      async ([name, shape], after) => {
        const cut = {
          after: after % recording(language, name)[0]!.length,
          isClean: false,
          isBetweenEvents: false,
        };
        const { lines } = await play(name, (server) => server.cuts.push(cut));
        expect(lines).toEqual(shape.lines);
      },
    );
    await fc.assert(property, { seed: 2027, numRuns: 25 });
  }, 60_000);
});
