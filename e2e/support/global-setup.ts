import type { FullConfig } from '@playwright/test';
import { startTanStackDesk } from '../../demo/agents/tanstack/server.js';
import { startGraphServer } from '../../demo/scripts/servers.js';
import { buildApp, serveApp } from './apps.js';
import type { Servers } from './test.js';

/** Builds the apps, starts every server on a free port, and returns what stops them. */
export default async function globalSetup({ metadata }: FullConfig) {
  const language: Servers['language'] = metadata['language'];
  const [graph] = await Promise.all([
    startGraphServer({
      language,
      config: `e2e/graphs/${language}/langgraph.json`,
      env: { SORTIE_TOKEN_MS: process.env['SORTIE_TOKEN_MS'] ?? '8', SORTIE_MODEL: '' },
    }),
    buildApp('lab').then(() => buildApp('demo')),
  ]);
  process.env['SORTIE_TOKEN_MS'] ??= '8';
  const agUi = await startTanStackDesk();
  const proxies = { '/api': graph.url, '/ag-ui': agUi.url };
  const [demo, lab] = await Promise.all([serveApp('demo', proxies), serveApp('lab', proxies)]);

  const servers: Servers = {
    language,
    graph: graph.url,
    agUi: agUi.url,
    demo: demo.url,
    lab: lab.url,
  };
  process.env['E2E_SERVERS'] = JSON.stringify(servers);
  return () => Promise.all([demo, lab, agUi, graph].map((server) => server.stop()));
}
