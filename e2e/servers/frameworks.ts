// Installs and starts the frameworks. Each has a folder here, with its pinned packages.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import getPort from 'get-port';
import { startProcess } from '../../demo/scripts/processes.js';
import { preparePython } from '../../demo/scripts/python-environment.js';
import { HOST, ROOT, type RunningServer } from '../../demo/scripts/servers.js';
import { environment, newerNode, run } from '../fresh-apps/commands.js';

/** The folders here that hold a server. */
export const FRAMEWORKS = [
  'langgraph',
  'pydantic-ai',
  'adk',
  'strands',
  'agent-framework',
  'agno',
  'crewai',
  'mastra',
];

const FOLDER = join(ROOT, 'e2e/servers');

/** Turns off each framework's telemetry and cloud look-ups, and replaces a developer's keys. */
const OFFLINE = {
  AGNO_TELEMETRY: 'false',
  AWS_EC2_METADATA_DISABLED: 'true',
  CREWAI_DISABLE_TELEMETRY: 'true',
  CREWAI_DISABLE_VERSION_CHECK: 'true',
  CREWAI_TRACING_ENABLED: 'false',
  DO_NOT_TRACK: '1',
  GEMINI_API_KEY: 'mock',
  GOOGLE_API_KEY: 'mock',
  GOOGLE_GENAI_USE_VERTEXAI: 'false',
  LANGSMITH_TRACING: 'false',
  LITELLM_LOCAL_MODEL_COST_MAP: 'True',
  MASTRA_OFFLINE: 'true',
  MASTRA_TELEMETRY_DISABLED: 'true',
  NO_GCE_CHECK: 'true',
  OPENAI_API_KEY: 'mock',
  OTEL_SDK_DISABLED: 'true',
};

/** Starts a framework's server on a free loopback port, and installs it first if need be. */
export async function startFramework(name: string, modelUrl: string): Promise<RunningServer> {
  const cwd = join(FOLDER, name);
  const port = String(await getPort({ host: HOST }));
  const [command, ...args] = existsSync(join(cwd, 'package.json'))
    ? await installNode(cwd)
    : [...(await installPython(cwd)), '--host', HOST, '--port', port];
  const stop = await startProcess(command!, args, {
    cwd,
    env: { ...process.env, ...OFFLINE, MOCK_URL: modelUrl, PORT: port, PYTHONPATH: FOLDER },
    ready: /running on/,
    onOutput: process.env['SORTIE_SERVER_LOG'] ? (text) => process.stderr.write(text) : undefined,
  });
  return { url: `http://${HOST}:${port}`, stop };
}

/** Returns the command that starts the server. */
async function installPython(folder: string): Promise<string[]> {
  const uv = join(await preparePython(FOLDER), 'uv');
  await run([uv, 'venv', '--allow-existing', '--no-project', '--no-python-downloads'], folder);
  await run([uv, 'pip', 'sync', '--python', '.venv', 'requirements.txt'], folder);
  return [join(folder, '.venv/bin/python'), '-m', 'uvicorn', 'server:app'];
}

/** Returns the command that starts the server. */
async function installNode(folder: string): Promise<string[]> {
  const bin = await newerNode();
  await run(['npm', 'install', '--ignore-scripts'], folder, environment(bin));
  return [join(bin, 'node'), 'server.js'];
}
