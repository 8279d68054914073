import { execFile } from 'node:child_process';
import { chmod, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { startProcess } from '../../demo/scripts/processes.js';
import { HOST, type RunningServer } from '../../demo/scripts/servers.js';

/** PostgreSQL refuses to run as root. */
function unprivileged(line: string): [string, string[]] {
  const prefix =
    process.getuid?.() === 0 ? 'setpriv --reuid 65534 --regid 65534 --clear-groups' : '';
  const [command, ...args] = `${prefix} ${line}`.trim().split(' ');
  return [command!, args];
}

/** Starts an empty PostgreSQL cluster in this folder. */
export async function startPostgres(folder: string): Promise<RunningServer> {
  const cwd = join(folder, 'postgres');
  await mkdir(cwd);
  await chmod(cwd, 0o777);
  const initdb = unprivileged('initdb -D data -U aegra -A trust -E UTF8 --no-locale --no-sync');
  await promisify(execFile)(...initdb, { cwd });

  const port = await getPort({ host: HOST });
  const kill = await startProcess(
    ...unprivileged(`postgres -D data -F -h ${HOST} -p ${port} --unix_socket_directories=`),
    { cwd, ready: /ready to accept connections/ },
  );
  return {
    url: `postgresql://aegra@${HOST}:${port}/postgres`,
    async stop() {
      // Killed outright, it would leave its shared memory behind.
      await promisify(execFile)(...unprivileged('pg_ctl stop -D data -m immediate'), { cwd });
      await kill();
    },
  };
}

/** Starts a Redis that stores nothing on disk. */
export async function startRedis(cwd: string): Promise<RunningServer> {
  const port = await getPort({ host: HOST });
  const args = ['--bind', HOST, '--port', String(port), '--save', ''];
  const stop = await startProcess('redis-server', args, { cwd, ready: /Ready to accept/ });
  return { url: `redis://${HOST}:${port}`, stop };
}
