/** @jest-environment node */
// Replays recordings of real servers. `npm run test:servers` runs the same cases on the servers.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { record, replay, type Exchange } from './fixtures/exchanges';
import { openPage } from './fixtures/page';
import { SCENARIOS } from './fixtures/scenarios';

type Name = keyof typeof SCENARIOS;

interface Setup {
  /** Its folder in e2e/servers. */
  framework: string;
  path: string;
  /** What comes of the cases in which the server falls short. docs/servers.md says why. */
  differences: Partial<Record<Name, string | null>>;
}

/** The subagent has no gated tool there, so the case is not run. */
const NO_GATED_CHILD = { 'approvals in subagents': null };
const NO_CARDS = { subagents: 'A call complete. Heard: delegate weather. Emails: none.' };
const NO_EDITING = { 'edit a call': 'Not offered' };

const ADK = { ...NO_CARDS, ...NO_GATED_CHILD, ...NO_EDITING };

const SETUPS: Record<string, Setup> = {
  langgraph: {
    framework: 'langgraph',
    path: '/',
    differences: {
      ...NO_CARDS,
      'approvals in subagents':
        'task({"subagent_type":"researcher","description":"email ann"}) complete, task({"subagent_type":"researcher","description":"email ann2"}) complete. Heard: delegate email ann and email ann2. Emails: ann, ann2.',
    },
  },
  'langgraph-flags': { framework: 'langgraph', path: '/flags', differences: {} },
  'pydantic-ai': {
    framework: 'pydantic-ai',
    path: '/',
    differences: { ...NO_CARDS, ...NO_GATED_CHILD },
  },
  adk: { framework: 'adk', path: '/', differences: ADK },
  'adk-flags': { framework: 'adk', path: '/flags', differences: ADK },
  strands: {
    framework: 'strands',
    path: '/',
    differences: { ...NO_CARDS, ...NO_GATED_CHILD, ...NO_EDITING },
  },
  'agent-framework': {
    framework: 'agent-framework',
    path: '/',
    differences: {
      'approve one of two':
        'APPROVAL_RESUME_MISSING_INTERRUPT. Heard: email ann ann2. Emails: none.',
      ...NO_CARDS,
      ...NO_GATED_CHILD,
    },
  },
  agno: {
    framework: 'agno',
    path: '/agui',
    differences: {
      edit: 'Heard: nothing. Emails: none. Heard: hello, my secret is 42. Emails: none.',
      ...NO_CARDS,
      ...NO_GATED_CHILD,
      ...NO_EDITING,
    },
  },
  crewai: {
    framework: 'crewai',
    path: '/',
    differences: {
      ...NO_GATED_CHILD,
      subagents: null,
      approve: null,
      reject: null,
      'approve one of two': null,
      'edit a call': null,
      'ignored approval': null,
      'stopped approval': null,
    },
  },
  mastra: {
    framework: 'mastra',
    path: '/',
    differences: {
      edit: 'Heard: hello, nothing. Emails: none. Heard: my secret is 42. Emails: none.',
      ...NO_GATED_CHILD,
      ...NO_EDITING,
    },
  },
};

/** These need no recording. */
const LIVE_IN_CI = ['langgraph', 'pydantic-ai'];

/** The running servers, by framework. */
const urls: Record<string, string> | undefined =
  JSON.parse(process.env['SORTIE_SERVERS'] ?? 'null') ?? undefined;
const fileOf = (setup: string) => join(__dirname, 'fixtures/recordings', `${setup}.json`);
const available = Object.entries(SETUPS).filter(([setup, { framework }]) =>
  urls ? framework in urls : existsSync(fileOf(setup)),
);

describe.each(available)('%s', (setup, { framework, path, differences }) => {
  const recording: Record<string, Exchange[]> = urls
    ? {}
    : JSON.parse(readFileSync(fileOf(setup), 'utf8'));
  const names = (Object.keys(SCENARIOS) as Name[]).filter((name) => differences[name] !== null);

  it.each(names)(
    '%s',
    async (name) => {
      const [play, expected] = SCENARIOS[name];
      const recorder = record();
      const page = openPage({
        url: `${urls?.[framework] ?? ''}${path}`,
        fetch: urls ? recorder.fetch : replay(recording[name]!),
        browserTools: [{ name: 'get_time', description: 'Tells the time.', execute: () => 'noon' }],
      });
      const seen = await play(page, `${setup}-${name}`.replaceAll(' ', '-'));
      if (urls) recording[name] = recorder.exchanges();
      expect([seen, ...page.warnings()]).toEqual([differences[name] ?? expected]);
    },
    60_000,
  );

  afterAll(() => {
    if (!process.env['SORTIE_RECORD'] || LIVE_IN_CI.includes(framework)) return;
    writeFileSync(fileOf(setup), `${JSON.stringify(recording, null, 1)}\n`);
  });
});
