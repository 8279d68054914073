// Records the scenarios from both servers: `npx tsx e2e/record.ts [LANGUAGE] [NAME...]`.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT, startGraphServer } from '../demo/scripts/servers.js';
import { startEcosystem } from './ecosystem/servers.js';
import { play } from './graphs/play.js';
import { scenarios, type Scenario } from './graphs/scenarios.js';
import { SHAPES } from '../projects/ngx-sortie/langgraph/fixtures/shapes.js';

const RECORDINGS = join(ROOT, 'projects/ngx-sortie/langgraph/fixtures/recordings');
const LANGUAGES = ['typescript', 'python'] as const;

/** Metadata about the deployment, repeated on every token. The server's address is among it. */
const DEPLOYMENT =
  /^(langgraph_(api_url|(api_)?version|plan|host)|(lc_)?versions|ls_\w+|created_by|assistant_id|run_attempt)$/;

const scrub = (key: string, value: unknown) => (DEPLOYMENT.test(key) ? undefined : value);

const args = process.argv.slice(2);
const chosen = LANGUAGES.filter((each) => args.includes(each));
const names = args.filter((each) => !chosen.includes(each as never));
const unknown = names.filter((name) => !scenarios[name] && !SHAPES[name]);
if (unknown.length) throw new Error(`No such scenario: ${unknown.join(', ')}`);

async function record(language: string, url: string, list: [string, Scenario][]) {
  await mkdir(join(RECORDINGS, language), { recursive: true });
  for (const [name, scenario] of list) {
    if (names.length > 0 && !names.includes(name)) continue;
    const { runs } = await play(url, scenario);
    for (const [index, events] of runs.entries()) {
      const lines = events.map((event) => `${JSON.stringify(event, scrub).replaceAll(ROOT, '')}\n`);
      const file = `${name}${index ? `.${index + 1}` : ''}.jsonl`;
      await writeFile(join(RECORDINGS, language, file), lines);
    }
  }
}

process.once('SIGINT', () => process.exit(130));
for (const language of chosen.length > 0 ? chosen : LANGUAGES) {
  const config = `e2e/graphs/${language}/langgraph.json`;
  const env = { SORTIE_TOKEN_MS: '2', SORTIE_MODEL: '' };
  const own = await startGraphServer({ language, config, env });
  await record(language, own.url, Object.entries(scenarios));
  await own.stop();

  const others = await startEcosystem(language, { tokenMs: 2 });
  const shapes = Object.entries(SHAPES).filter(([, { only }]) => (only ?? language) === language);
  await record(
    language,
    others.url,
    shapes.map(([assistantId, { message }]) => [assistantId, { assistantId, turns: [message] }]),
  );
  await others.stop();
}
