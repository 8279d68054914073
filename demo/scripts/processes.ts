import { spawn, type SpawnOptions } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';

const START_TIMEOUT_MS = 180_000;
const KEPT_OUTPUT = 8_000;

export interface ProcessOptions extends Pick<SpawnOptions, 'cwd' | 'env'> {
  /** What the process prints once it listens. */
  ready: RegExp;
  /** Receives everything that the process prints. */
  onOutput?: (text: string) => void;
}

/** Starts a server, and resolves when it listens with a function that ends it and its children. */
export async function startProcess(
  command: string,
  args: string[],
  { ready, onOutput, ...options }: ProcessOptions,
): Promise<() => Promise<void>> {
  // Its own process group, because the dev servers leave their work to grandchildren.
  const child = spawn(command, args, {
    ...options,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const kill = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group has already ended.
    }
  };
  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await closed;
  };
  process.once('exit', kill);

  let output = '';
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      const fail = (why: string): void => reject(new Error(`${command} ${why}:\n${output}`));
      timer = setTimeout(() => fail('did not start in time'), START_TIMEOUT_MS);
      child.once('error', reject).once('close', () => fail('ended before it listened'));
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding('utf8').on('data', (text: string) => {
          onOutput?.(text);
          output = output.slice(-KEPT_OUTPUT) + stripVTControlCharacters(text);
          if (ready.test(output)) resolve();
        });
      }
    });
  } catch (error) {
    await stop();
    throw error;
  } finally {
    clearTimeout(timer);
  }
  return stop;
}
