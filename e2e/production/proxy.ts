import { once } from 'node:events';
import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { startProcess } from '../../demo/scripts/processes.js';
import { HOST, ROOT, type RunningServer } from '../../demo/scripts/servers.js';

/** Session tokens, by the account that they belong to. */
export const TOKENS = { desk: 'session-of-the-desk', visitor: 'session-of-a-visitor' };

/** Serves a handler on a free port. */
export async function serve(handler: RequestListener): Promise<RunningServer> {
  const server = createServer(handler).listen(0, HOST);
  await once(server, 'listening');
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    stop: async () => server.close().closeAllConnections(),
  };
}

/** Stands in for an app's own sign-in. */
const checkSession: RequestListener = ({ headers }, response) => {
  const [account] =
    Object.entries(TOKENS).find(([, token]) => headers.authorization === `Bearer ${token}`) ?? [];
  response.writeHead(account ? 204 : 401, account ? { 'X-Account': account } : {}).end();
};

/** What goes around site.conf, so that nginx writes only to its own folder. */
const MAIN_CONFIG = `
  daemon off;
  user ${userInfo().username};
  pid nginx.pid;
  error_log stderr notice;
  events {}
  http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    types { text/html html; text/javascript js; text/css css; }
    add_header X-Replica $upstream_addr;
    include site.conf;
  }`;

/** Starts nginx with site.conf, serving the lab in front of two replicas. */
export async function startProxy(
  folder: string,
  key: string,
  replicas: string[],
): Promise<RunningServer> {
  const sessions = await serve(checkSession);
  const address = `${HOST}:${await getPort({ host: HOST })}`;
  const values: Record<string, string | undefined> = {
    LISTEN: address,
    APP_FOLDER: JSON.stringify(join(ROOT, 'dist/lab')),
    SESSION_URL: sessions.url,
    AGENT_KEY: key,
    REPLICA_1: replicas[0],
    REPLICA_2: replicas[1],
  };
  const template = await readFile(join(import.meta.dirname, 'site.conf'), 'utf8');
  const site = template.replace(/\$\{(\w+)\}/g, (_, name: string) => values[name]!);
  const prefix = await mkdtemp(join(folder, 'nginx-'));
  await writeFile(join(prefix, 'site.conf'), site);
  await writeFile(join(prefix, 'nginx.conf'), MAIN_CONFIG);

  const args = ['-p', prefix, '-c', 'nginx.conf', '-e', 'stderr'];
  const stop = await startProcess('nginx', args, { ready: /start worker process/ });
  return {
    url: `http://${address}`,
    async stop() {
      await Promise.all([stop(), sessions.stop()]);
    },
  };
}
