import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };
import { expect, test } from '../support/test.js';
import { play } from './play.js';
import { scenarios, type Turn } from './scenarios.js';

const ask = (url: string, ...turns: Turn[]) => play(url, { assistantId: 'dispatch', turns });

test.describe('the built-in model @server', () => {
  for (const [turns, briefs] of [
    [['how high is ASPEN?'], ['field KASE']],
    [['Weather in san francisco, then kden'], ['weather KSFO', 'weather KDEN']],
    [['I know Vail'], ['field KEGE', 'weather KEGE']],
    [
      ['Elevation of KBOS', 'And the wind?'],
      ['field KBOS', 'weather KBOS'],
    ],
    [['Elevation of KBOS', 'Weather in Paris'], ['field KBOS']],
  ] as const) {
    test(`works out its dispatches from "${turns.join('", "')}"`, async ({ servers }) => {
      const { messages } = await ask(servers.graph, ...turns);
      const calls = messages.flatMap((message) => message.tool_calls ?? []);
      expect(
        calls.map(
          ({ args }) => `${args.subagent_type.split('-')[0]} ${args.description.slice(-5, -1)}`,
        ),
      ).toEqual(briefs);
    });
  }

  test('sums up the reports, and says what is not on file', async ({ servers }) => {
    const { messages } = await ask(servers.graph, 'Field data at kase and kxyz');
    expect(messages.at(-1).content).toBe(
      [
        'Here is what the desk found for KASE and KXYZ.',
        '',
        '| Airport | Elevation | Longest runway |',
        '| --- | --- | --- |',
        '| **KASE** Aspen | 7,838 ft | 8,006 ft |',
        '| **KXYZ** | – | – |',
        '',
        'KXYZ is not on file. _Sample data, not for flight planning._',
      ].join('\n'),
    );
    expect(messages.at(-1).usage_metadata.output_tokens).toBeGreaterThan(0);
  });

  test('reports an edited plan and the reason for a refusal', async ({ servers }) => {
    const { messages } = await play(servers.graph, scenarios['approval']!);
    expect(messages.at(-1).content.split('\n').slice(2)).toEqual([
      '- Not filed: KDEN to KSFO. Too late in the day.',
      '- Filed KASE to KDEN at 19000 ft.',
    ]);
  });

  test('answers in blocks when the answer is rich', async ({ servers }) => {
    const { content } = (await ask(servers.graph, suggestions.rich.message)).messages.at(-1);
    expect(content.map(({ type }: any) => type)).toEqual(['reasoning', 'text', 'image']);
    expect(content[1].text).toContain("| KORD | Chicago O'Hare International |");
    expect(content[1].annotations).toHaveLength(2);
  });
});

test.describe('the choice of model @server', () => {
  const askWith = (url: string, model: string) =>
    play(url, { assistantId: 'dispatch', turns: ['Get field data at KSFO.'], context: { model } });

  test('the radio model frames the usual answer', async ({ servers }) => {
    const usual = (await ask(servers.graph, 'Get field data at KSFO.')).messages.at(-1).content;
    const { messages } = await askWith(servers.graph, 'built-in-radio');
    expect(messages.at(-1).content).toBe(
      `**Pilot, this is Dispatch.**\n\n${usual}\n\n**Dispatch, over.**`,
    );
  });

  for (const name of ['openai:costly', 'constructor', '']) {
    test(`the name "${name}" is refused`, async ({ servers }) => {
      const { runs } = await askWith(servers.graph, name);
      expect(runs[0]!.find(({ event }) => event === 'error')?.data.message).toBe(
        `The desk has no model "${name}". Choose one of: built-in, built-in-radio.`,
      );
    });
  }
});
