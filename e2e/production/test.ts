import type { Page } from '@playwright/test';
import { threadOf } from '../langgraph/page.js';
import { test as base } from '../support/test.js';
import { startDeployment, type Deployment } from './deployment.js';
import { TOKENS } from './proxy.js';

interface Fixtures {
  /** The session token that the page sends, if any. */
  token: string;
}

/** Playwright's `test`, with the lab served by the deployment, and both replicas up. */
export const test = base.extend<Fixtures, { deployment: Deployment }>({
  deployment: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
    async ({}, use) => {
      const deployment = await startDeployment();
      await use(deployment);
      await deployment.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  token: [TOKENS.desk, { option: true }],

  servers: async ({ deployment: { url, replicas } }, use) => {
    for (const replica of replicas) await replica.start();
    await use({ language: 'python', graph: `${url}/api`, lab: url, demo: url, agUi: '' });
  },

  context: async ({ context, token }, use) => {
    if (token) await context.addInitScript(`labHeaders = { Authorization: 'Bearer ${token}' }`);
    await use(context);
  },
});

export const signedIn = (token = TOKENS.desk) => ({ Authorization: `Bearer ${token}` });

/** The statuses of the runs of the page's thread, oldest first. */
export async function runsOf(page: Page): Promise<string[]> {
  const path = `/api/threads/${threadOf(page)}/runs`;
  const runs: { status: string }[] = await (
    await page.request.get(path, { headers: signedIn() })
  ).json();
  return runs.map(({ status }) => status).reverse();
}
