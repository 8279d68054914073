import type { FullConfig } from '@playwright/test';
import { startTanStackDesk } from '../../demo/agents/tanstack/server.js';
import { startGraphServer } from '../../demo/scripts/servers.js';
import { startEcosystem } from '../ecosystem/servers.js';
import { buildApp, serveApp } from './apps.js';
import type { Servers } from './test.js';

/** Builds the apps, starts every server on a free port, and returns what stops them. */
export default async function globalSetup({ metadata }: FullConfig) {
  const language: Servers['language'] = metadata['language'];
  const tokenMs = (process.env['SORTIE_TOKEN_MS'] ??= '8');
  const [graph, ecosystem] = await Promise.all([
    startGraphServer({
      language,
      config: `e2e/graphs/${language}/langgraph.json`,
      env: { SORTIE_TOKEN_MS: tokenMs, SORTIE_MODEL: '' },
    }),
    startEcosystem(language, { tokenMs: Number(tokenMs) }),
    buildApp('lab').then(() => buildApp('demo')),
  ]);
  const agUi = await startTanStackDesk();
  const proxies = { '/api': graph.url, '/ecosystem': ecosystem.url, '/ag-ui': agUi.url };
  const [demo, lab] = await Promise.all([serveApp('demo', proxies), serveApp('lab', proxies)]);

  const servers: Servers = {
    language,
    graph: graph.url,
    ecosystem: ecosystem.url,
    provider: ecosystem.providerUrl,
    agUi: agUi.url,
    demo: demo.url,
    lab: lab.url,
  };
  process.env['E2E_SERVERS'] = JSON.stringify(servers);
  return () => Promise.all([demo, lab, agUi, ecosystem, graph].map((server) => server.stop()));
}
