import { randomUUID } from 'node:crypto';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { HOST, type RunningServer } from '../../demo/scripts/servers.js';
import { startProxy } from './proxy.js';
import { Replica } from './replica.js';
import { startPostgres, startRedis } from './stores.js';

/** Two Aegra replicas on PostgreSQL and Redis. `url` is the nginx in front of them. */
export interface Deployment extends RunningServer {
  /** The agent server's key, which no browser may see. */
  key: string;
  replicas: Replica[];
  /** A temporary folder, removed with the deployment. */
  folder: string;
}

/** With Aegra's defaults, a dead replica's run waits up to 45 seconds for another. */
const QUICK_RECOVERY = {
  LEASE_DURATION_SECONDS: '5',
  HEARTBEAT_INTERVAL_SECONDS: '1',
  REAPER_INTERVAL_SECONDS: '1',
};

/** Starts it all on free loopback ports. */
export async function startDeployment(): Promise<Deployment> {
  const folder = await mkdtemp(join(tmpdir(), 'ngx-sortie-'));
  await chmod(folder, 0o711);
  const key = randomUUID();
  const [postgres, redis] = await Promise.all([startPostgres(folder), startRedis(folder)]);

  const ports = [await getPort({ host: HOST }), await getPort({ host: HOST })];
  // Nothing is inherited, so no tracing target or provider key of the shell reaches them.
  const replicas = ports.map(
    (port) =>
      new Replica(port, {
        ...QUICK_RECOVERY,
        DATABASE_URL: postgres.url,
        REDIS_URL: redis.url,
        REDIS_BROKER_ENABLED: 'true',
        WORKER_COUNT: '1',
        ENV_MODE: 'PRODUCTION',
        OTEL_SDK_DISABLED: 'true',
        LANGSMITH_TRACING: 'false',
        LANGGRAPH_API_URL: `http://${HOST}:${port}`,
        LANGGRAPH_API_KEY: key,
        SORTIE_TOKEN_MS: process.env['SORTIE_TOKEN_MS'] ?? '2',
      }),
  );
  // One after the other, because the first creates the tables.
  for (const replica of replicas) await replica.start();
  const addresses = replicas.map(({ address }) => address);
  const proxy = await startProxy(folder, key, addresses);

  return {
    url: proxy.url,
    key,
    replicas,
    folder,
    async stop() {
      await Promise.all([proxy, ...replicas, postgres, redis].map((each) => each.stop()));
      await rm(folder, { recursive: true, maxRetries: 3 });
    },
  };
}
