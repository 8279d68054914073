/** @jest-environment node */
import { outline } from 'ngx-sortie/testing';
import { LANGUAGES, RecordedServer, recording, type Recorded } from './fixtures/recorded-server';
import { connect, takeTurn } from './fixtures/replay';

const worker = (word: string, name = 'worker') => [
  `@${name} complete`,
  `  assistant: Working on ${word}.`,
  `  echo({"text":"${word}"}) complete: Echoed ${word}.`,
  `  assistant: ${word[0]!.toUpperCase()}${word.slice(1)} is handled.`,
];
const twin = (id: string) => [
  '@worker complete',
  '  assistant: Checking.',
  `  whoami({}) complete: ${id}`,
  `  assistant: I am ${id}.`,
];
const clerk = (word: string) => [
  '@clerk complete',
  '  assistant: Clerk here.',
  `  publish({"text":"${word}"}) complete: Published ${word}.`,
  `  assistant: Results: Published ${word}.`,
];
const echo = (word: string) => `echo({"text":"${word}"}) complete: Echoed ${word}.`;
const framed = (...lines: string[][]) => [
  'assistant: Starting.',
  ...lines.flat(),
  'assistant: All done.',
];
const routed = [
  ...worker('alpha', 'researcher'),
  ...worker('bravo', 'researcher'),
  ...worker('charlie', 'analyst'),
  'assistant: All done.',
];

/** What each recording ends as, without the user's messages. */
const DISPATCHES: Record<string, string[]> = {
  one: [...framed(worker('alpha')), ...framed(worker('alpha'))],
  'same-description': framed(twin('call_first'), twin('call_second')),
  overlapping: framed(worker('alpha'), [
    '@worker complete',
    '  assistant: Alpha and bravo are handled.',
  ]),
  rewritten: framed(worker('alpha'), worker('bravo')),
  fork: [
    'assistant: You said: hello',
    ...framed(['@twin complete', '  assistant: The fork is done.']),
  ],
  'tool-graph': framed(
    ['consult({"question":"Handle alpha."}) complete: Consulted.', '  assistant: Private musing.'],
    worker('alpha'),
  ),
  'no-streaming': framed(worker('alpha', 'quiet')),
  renamed: framed(worker('alpha'), worker('bravo')),
  batched: framed(worker('alpha'), worker('bravo')),
  'batched-same-description': framed(twin('call_first'), twin('call_second')),
  'parallel-approvals': framed(clerk('alpha'), clerk('bravo')),
};

const OTHERS: Record<string, string[]> = {
  'index-zero': [
    'assistant: Starting.',
    echo('alpha'),
    echo('bravo'),
    'assistant: Results: Echoed alpha. Echoed bravo.',
  ],
  'reused-id': [
    'assistant: Round one.',
    echo('alpha'),
    'assistant: Round two.',
    echo('bravo'),
    'assistant: Results: Echoed alpha. Echoed bravo.',
  ],
  blocks: ['reasoning: Thinking it over, step by step.', 'assistant: The answer comes in blocks.'],
  'changed-id': ['assistant: One message with two ids.'],
  'router-tokens': ['assistant: All done.'],
  'loose-interrupt': ['assistant: All done.'],
  'routed-parallel': routed,
  'routed-steps': routed,
};

async function play(runs: Recorded[][], turns = runs.length, hasLinks = true) {
  const server = Object.assign(new RecordedServer(runs), { hasLinks });
  const { agent, warnings } = connect(server, null, { subagentNodes: ['researcher', 'analyst'] });
  const counts: number[] = [];
  agent.events$.subscribe(() => counts.push(agent.messages().length));
  for (let turn = 0; turn < turns; turn++) await takeTurn(agent);
  const lines = outline(agent).filter((line) => !line.startsWith('user: '));
  return { agent, server, warnings, lines, counts };
}

describe.each(LANGUAGES)('recordings of the %s server', (language) => {
  it.each(Object.entries({ ...DISPATCHES, ...OTHERS }))('%s', async (name, expected) => {
    const { agent, lines, warnings } = await play(recording(language, name));
    expect(lines).toEqual(expected);
    expect([agent.status(), warnings]).toEqual(['idle', []]);
  });

  it.each(Object.entries(DISPATCHES).filter(([name]) => name !== 'parallel-approvals'))(
    '%s, with no exact link',
    async (name, expected) => {
      const { lines } = await play(recording(language, name), undefined, false);
      expect(lines).toEqual(expected);
    },
  );

  it('echoes the user once', async () => {
    const { agent } = await play(recording(language, 'changed-id'));
    expect(agent.messages().map(({ role }) => role)).toEqual(['user', 'assistant']);
  });

  it('puts a summary behind the messages that it stands for, which stay', async () => {
    const { agent, counts } = await play(recording(language, 'summarizing'));
    const turn = ['user', 'assistant'];
    expect(agent.messages().map(({ role }) => role)).toEqual([
      ...turn,
      ...turn,
      'summary',
      ...turn,
    ]);
    expect(counts).toEqual(counts.toSorted());
  });

  it('tells a failed child from a finished and an aborted one', async () => {
    const { agent } = await play(recording(language, 'failure'));
    const cards = [...agent.subagents().values()];
    expect(cards.map((card) => card.status())).toEqual(['complete', 'error', 'stopped']);
    expect(cards[1]!.error()?.message).toBe('The NOTAM service is not responding.');
    expect(agent.error()?.message).toBe('The NOTAM service is not responding.');
  });

  it('shows a dispatch to an unknown subagent as an error', async () => {
    const { agent } = await play(recording(language, 'unknown-type'));
    expect([...agent.subagents().values()].map((card) => card.status())).toEqual(['error']);
  });

  it('suspends every card above an approval', async () => {
    const { agent, lines } = await play(recording(language, 'deep-approval'), 1);
    expect(lines.filter((line) => line.endsWith('suspended')).map((line) => line.trim())).toEqual([
      '@manager suspended',
      '@supervisor suspended',
      '@clerk suspended',
      'publish({"text":"alpha"}) suspended',
    ]);
    expect(agent.interrupts().map((each) => each.toolCall()?.name)).toEqual(['publish']);
  });

  it("resumes by id with one decision per request, in the server's spelling and with no checkpoint", async () => {
    const { agent, server } = await play(recording(language, 'approval'), 1);
    const [first, second] = agent.interrupts();
    await agent.resume({ [second!.id]: { type: 'reject', reason: 'No.' } });
    expect(server.created).toHaveLength(1);
    await agent.resume({ [first!.id]: { type: 'edit', args: { altitude: 1 } } });

    const edited = language === 'python' ? 'edited_action' : 'editedAction';
    const decisions = [
      { type: 'edit', [edited]: { name: 'file_flight_plan', args: { altitude: 1 } } },
      { type: 'reject', message: 'No.' },
    ];
    expect(server.created[1].command).toEqual({
      resume: { [first!.id.split(':')[0]!]: { decisions } },
    });
    expect(server.created[1].checkpoint).toBeUndefined();
  });

  it('reports and skips malformed events', async () => {
    const [run] = recording(language, 'batched');
    const bad = [
      { id: 'x1', event: 'messages', data: '{"cut' },
      { id: 'x2', event: 'messages', data: 7 },
      { id: 'x3', event: 'updates', data: null },
    ];
    const warn = jest.spyOn(console, 'warn').mockImplementation();
    const { lines, warnings } = await play([run!.toSpliced(9, 0, ...bad)]);
    warn.mockRestore();
    expect(lines).toEqual(DISPATCHES['batched']);
    expect(warnings).toEqual(
      bad.map(({ event }) => expect.stringContaining(`malformed ${event} event`)),
    );
  });
});
