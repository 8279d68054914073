import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import getPort from 'get-port';
import { startProcess } from './processes.js';
import { preparePython } from './python-environment.js';

export const HOST = '127.0.0.1';
export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export interface GraphServerOptions {
  language: 'typescript' | 'python';
  /** A `langgraph.json`, absolute or relative to the repository. The default is the demo's. */
  config?: string;
  /** Extra variables, such as `SORTIE_TOKEN_MS` and `SORTIE_MODEL`. */
  env?: Record<string, string>;
  /** Receives the server's log. */
  onOutput?: (text: string) => void;
}

export interface RunningServer {
  url: string;
  stop(): Promise<void>;
}

/** Each background task takes a job, and a turn must still find one free. */
const JOBS = 100;

export const NO_REPORTING = {
  LANGGRAPH_CLI_NO_ANALYTICS: '1',
  LANGGRAPH_NO_VERSION_CHECK: 'true',
  LANGSMITH_TRACING: 'false',
  LANGSMITH_TRACING_V2: 'false',
  LANGCHAIN_TRACING: 'false',
  LANGCHAIN_TRACING_V2: 'false',
};

/** Starts LangGraph's dev server on a free loopback port, with empty state of its own. */
export async function startGraphServer({
  language,
  config = `demo/agents/${language}/langgraph.json`,
  env,
  onOutput,
}: GraphServerOptions): Promise<RunningServer> {
  const [command, ...cli] =
    language === 'python'
      ? [join(await preparePython(), 'langgraph'), 'dev', '--server-log-level', 'INFO']
      : [
          process.execPath,
          join(ROOT, 'node_modules/@langchain/langgraph-cli/dist/cli/cli.mjs'),
          'dev',
        ];
  // The servers keep their state beside their config, so each gets a copy in a folder of its own.
  await mkdir(join(ROOT, '.cache'), { recursive: true });
  const cwd = await mkdtemp(join(ROOT, '.cache', 'server-'));
  const clean = (): void => rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', clean);
  await writeFile(join(cwd, 'langgraph.json'), await relocate(resolve(ROOT, config), cwd));

  const port = await getPort({ host: HOST });
  const flags = `--host ${HOST} --port ${port} --no-browser --no-reload --n-jobs-per-worker ${JOBS}`;
  const stop = await startProcess(command, [...cli, ...flags.split(' ')], {
    cwd,
    env: { ...process.env, ...NO_REPORTING, LANGGRAPH_DISABLE_FILE_PERSISTENCE: 'true', ...env },
    ready: new RegExp(`(Server running at |Uvicorn running on http://)${HOST}:${port}`),
    onOutput,
  });
  return {
    url: `http://${HOST}:${port}`,
    async stop() {
      await stop();
      process.off('exit', clean);
      clean();
    },
  };
}

async function relocate(config: string, folder: string): Promise<string> {
  return JSON.stringify(JSON.parse(await readFile(config, 'utf8')), (_, value: unknown) =>
    typeof value === 'string' && value.startsWith('.')
      ? relative(folder, resolve(dirname(config), value))
      : value,
  );
}
