import { execFile } from 'node:child_process';
import { copyFile, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const run = promisify(execFile);
const DESK = fileURLToPath(new URL('../agents/python', import.meta.url));
/** Two servers can share an environment, and two installs at once would wreck it. */
const prepared = new Map<string, Promise<string>>();

/** Makes a folder's virtual environment, unless it is up to date, and returns its `bin` folder. */
export function preparePython(folder = DESK, version = '3.11'): Promise<string> {
  const bin = prepared.get(folder) ?? install(folder, version);
  prepared.set(folder, bin);
  return bin;
}

async function install(folder: string, version: string): Promise<string> {
  const environment = join(folder, '.venv');
  const bin = join(environment, 'bin');
  const wanted = join(folder, 'requirements.txt');
  const installed = join(environment, 'requirements.txt');
  if ((await readFile(wanted, 'utf8')) === (await readFile(installed, 'utf8').catch(() => ''))) {
    return bin;
  }
  console.log(`Installing ${relative('.', wanted)}, which needs Python ${version} or later…`);
  await run('python3', ['-m', 'venv', '--clear', environment]);
  await run(join(bin, 'pip'), ['install', '--quiet', '--no-deps', '--no-compile', '-r', wanted]);
  await copyFile(wanted, installed);
  return bin;
}

/** Installs a folder's additions to the demo's environment, and returns where they are. */
export async function packagesOf(folder: string): Promise<string> {
  const python = join(await preparePython(folder), 'python');
  const program = 'import sysconfig; print(sysconfig.get_path("purelib"))';
  return (await run(python, ['-c', program])).stdout.trim();
}
