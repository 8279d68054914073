import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../demo/scripts/servers.js';

/** A user's environment: without what `npm run` adds, with this Node first and no reporting. */
export function environment(nodeFolder = dirname(process.execPath)): NodeJS.ProcessEnv {
  const added = /^npm_(package|lifecycle|command|execpath|node_execpath|config_local_prefix)/;
  const path = process.env['PATH']!.split(delimiter).filter((each) => !/node_modules/.test(each));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !added.test(name))),
    PATH: [nodeFolder, ...path].join(delimiter),
    NG_CLI_ANALYTICS: 'false',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_prefer_offline: 'true',
    npm_config_update_notifier: 'false',
  };
}

/** Runs a command to its end, and throws with all that it printed if it fails. */
export async function run([command, ...args]: string[], cwd: string, env = environment()) {
  try {
    return (await promisify(execFile)(command!, args, { cwd, env, maxBuffer: 1e8 })).stdout;
  } catch (error: any) {
    throw new Error(`${error.message}\n${error.stdout ?? ''}`);
  }
}

/** The folder of a Node that Angular 22 accepts: this one, or else one from conda-forge. */
export async function newerNode(): Promise<string> {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major >= 26 || (major === 24 && minor >= 15)) return dirname(process.execPath);

  const prefix = join(ROOT, '.cache', 'node-24');
  if (!existsSync(join(prefix, 'bin', 'node'))) {
    const create = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs>=24.15,<25'];
    await run(['micromamba', ...create], ROOT).catch((cause) => {
      throw new Error('Run this on Node 24.15 or later, or install micromamba.', { cause });
    });
  }
  return join(prefix, 'bin');
}
