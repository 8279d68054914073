import { join } from 'node:path';
import { startProcess } from '../../demo/scripts/processes.js';
import { HOST } from '../../demo/scripts/servers.js';

/** One Aegra process, which serves requests and runs graphs. */
export class Replica {
  readonly address: string;
  /** What the current process has printed. */
  log = '';
  private kill: (() => Promise<void>) | undefined;

  constructor(
    private readonly port: number,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    this.address = `${HOST}:${port}`;
  }

  /** Starts it, unless it is up. */
  async start(): Promise<void> {
    if (this.kill) return;
    this.log = '';
    const args = ['aegra_api.main:app', '--host', HOST, '--port', String(this.port)];
    this.kill = await startProcess(join(import.meta.dirname, '.venv/bin/uvicorn'), args, {
      cwd: import.meta.dirname,
      env: this.env,
      ready: /Uvicorn running on/,
      onOutput: (text) => (this.log += text),
    });
  }

  /** Tells its process to end. After SIGTERM, it first finishes the runs that it has. */
  signal(signal: 'SIGTERM' | 'SIGKILL'): void {
    process.kill(Number(/Started server process \[(\d+)/.exec(this.log)![1]), signal);
  }

  async stop(): Promise<void> {
    await this.kill?.();
    this.kill = undefined;
  }

  hasExecuted(runId: string): boolean {
    return this.log
      .split('\n')
      .some((line) => line.includes(runId) && line.includes('Worker picked up run'));
  }
}
