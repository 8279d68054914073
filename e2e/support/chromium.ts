import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** The path of a Chromium: `CHROME_BIN`, one that is installed, or else one that this installs. */
export function findChromium(): string {
  const path = process.env['CHROME_BIN'] || installed() || fromDebian() || fromPlaywright();
  if (!existsSync(path)) throw new Error(`There is no browser at ${path}. Check CHROME_BIN.`);
  return path;
}

function installed(): string | undefined {
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, MAC_CHROME, chromium.executablePath()].find((path) => existsSync(path));
}

function fromDebian(): string | undefined {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  try {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-qq', '-y', '--no-install-recommends', 'chromium');
  } catch {
    console.warn("Debian's Chromium could not be installed. Trying Playwright's.");
  }
  return installed();
}

function fromPlaywright(): string {
  run('npx', 'playwright', 'install', '--no-shell', 'chromium');
  return chromium.executablePath();
}

function run(command: string, ...args: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  execFileSync(command, args, { stdio: 'inherit', env });
}
