import { test as base, expect, type Page } from '@playwright/test';

/** The origins of the servers that every test shares. */
export interface Servers {
  /** The language of the LangGraph server. */
  language: 'typescript' | 'python';
  /** The LangGraph server, which both apps reach at `/api`. */
  graph: string;
  /** The LangGraph server with other people's graphs, which both apps reach at `/ecosystem`. */
  ecosystem: string;
  /** The mock provider behind those graphs. */
  provider: string;
  /** The TanStack AI server, which both apps reach at `/ag-ui`. */
  agUi: string;
  demo: string;
  lab: string;
}

interface Fixtures {
  servers: Servers;
  /** Uncaught errors in any page. The test fails unless this is empty at its end. */
  pageErrors: string[];
  /** Opens the lab, a bare `<chat>`, with these options for its agent. */
  openLab(config?: object, options?: { thread?: string; page?: Page }): Promise<void>;
}

/** Playwright's `test`, with relative URLs pointing at the demo. */
export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  servers: ({}, use) => use(JSON.parse(process.env['E2E_SERVERS']!)),

  baseURL: ({ servers }, use) => use(servers.demo),

  pageErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on('weberror', (event) => errors.push(event.error().stack ?? event.error().message));
      // Angular's ErrorHandler catches what views and listeners throw, and logs it like this.
      context.on('console', (message) => {
        if (message.type() === 'error' && message.text().startsWith('ERROR ')) {
          errors.push(message.text());
        }
      });
      await use(errors);
      expect(errors, 'uncaught errors in the page').toEqual([]);
    },
    { auto: true },
  ],

  openLab: ({ page, servers }, use) =>
    use(async (config = {}, { thread, page: target = page } = {}) => {
      const query = new URLSearchParams({ config: JSON.stringify(config) });
      if (thread) query.set('thread', thread);
      await target.goto(`${servers.lab}/?${query}`);
      await target.waitForFunction(() => 'agent' in window);
    }),
});

/** Types a message into the composer and sends it. */
export async function send(page: Page, message: string): Promise<void> {
  const composer = page.getByRole('textbox', { name: 'Message', exact: true });
  await composer.fill(message);
  await composer.press('Enter');
}

export { expect };
