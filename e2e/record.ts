// Records the scenarios from both servers: `npx tsx e2e/record.ts [NAME...]`.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT, startGraphServer } from '../demo/scripts/servers.js';
import { play } from './graphs/play.js';
import { scenarios } from './graphs/scenarios.js';

const RECORDINGS = join(ROOT, 'projects/ngx-sortie/langgraph/fixtures/recordings');

/** Metadata about the deployment, repeated on every token. The server's address is among it. */
const DEPLOYMENT =
  /^(langgraph_(api_url|(api_)?version|plan|host)|(lc_)?versions|ls_\w+|created_by|assistant_id|run_attempt)$/;

const scrub = (key: string, value: unknown) => (DEPLOYMENT.test(key) ? undefined : value);

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenarios);
const unknown = names.filter((name) => !scenarios[name]);
if (unknown.length) throw new Error(`No such scenario: ${unknown.join(', ')}`);

process.once('SIGINT', () => process.exit(130));
for (const language of ['typescript', 'python'] as const) {
  const config = `e2e/graphs/${language}/langgraph.json`;
  const server = await startGraphServer({
    language,
    config,
    env: { SORTIE_TOKEN_MS: '2', SORTIE_MODEL: '' },
  });
  await mkdir(join(RECORDINGS, language), { recursive: true });
  for (const name of names) {
    const { runs } = await play(server.url, scenarios[name]!);
    for (const [index, events] of runs.entries()) {
      const lines = events.map((event) => `${JSON.stringify(event, scrub).replaceAll(ROOT, '')}\n`);
      await writeFile(
        join(RECORDINGS, language, `${name}${index ? `.${index + 1}` : ''}.jsonl`),
        lines,
      );
    }
  }
  await server.stop();
}
