import { readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import getPort from 'get-port';
import { startProcess } from '../../demo/scripts/processes.js';
import { HOST } from '../../demo/scripts/servers.js';
import { run } from './commands.js';

const NG = 'node_modules/@angular/cli/bin/ng.js';

/** A new Angular app, and the commands that its owner would run in it. */
export class App {
  constructor(
    readonly folder: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** Runs `ng new` with this version of the CLI, and installs nothing yet. */
  async create(version: string, flags: string) {
    const name = basename(this.folder);
    const command = `npx -y @angular/cli@${version} new ${name} --defaults --skip-git --skip-install`;
    await run(`${command} ${flags}`.split(' '), dirname(this.folder), this.env);

    // Exact versions, since these must match and a mirror may have only part of a newer release.
    const manifest = join(this.folder, 'package.json');
    const ranges = await readFile(manifest, 'utf8');
    await writeFile(manifest, ranges.replace(/(?<="@angular\/(cli|build|ssr)": ")[^"]+/g, version));
  }

  async install(...packages: string[]) {
    await run(['npm', 'install', ...packages], this.folder, this.env);
    this.report('installed');
  }

  async ng(command: string, ...args: string[]) {
    const output = await run(['node', NG, command, ...args], this.folder, this.env);
    this.report(`ng ${command} passed`);
    return output;
  }

  /** Runs `ng serve` for as long as the check takes. */
  async serve(check: (url: string) => Promise<void>) {
    const port = await getPort({ host: HOST });
    const url = `http://${HOST}:${port}`;
    const stop = await startProcess('node', [NG, 'serve', `--host=${HOST}`, `--port=${port}`], {
      cwd: this.folder,
      env: this.env,
      ready: RegExp(`Local: +${url}`),
    });
    await check(url).finally(stop);
    this.report('works in Chromium');
  }

  report(step: string) {
    console.log(`${process.uptime().toFixed(0)} s  ${basename(this.folder)}: ${step}`);
  }
}
