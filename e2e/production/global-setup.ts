import { spawnSync } from 'node:child_process';
import { preparePython } from '../../demo/scripts/python-environment.js';
import { buildApp } from '../support/apps.js';

const PROGRAMS = ['initdb', 'postgres', 'pg_ctl', 'redis-server', 'nginx'];

/** Checks for the programs that the deployment needs, installs Aegra and builds the lab. */
export default async function globalSetup(): Promise<void> {
  const missing = PROGRAMS.filter(
    (name) => spawnSync(name, [name === 'nginx' ? '-v' : '--version']).error,
  );
  if (missing.length > 0) {
    throw new Error(
      `Not on PATH: ${missing.join(', ')}. See "Run the tests" in docs/deployment.md.`,
    );
  }
  await Promise.all([preparePython(import.meta.dirname, '3.12'), buildApp('lab')]);
}
