import { expect } from '@playwright/test';
import { servers, test } from '../conformance/headless.js';
import { langGraphTransport } from 'ngx-sortie/langgraph';

test('a token that expires in mid-run is replaced, and the answer shows no error @server', async ({
  agents,
}) => {
  let [valid, held] = ['first', 'first'];
  const guarded: typeof fetch = async (url, init) => {
    const isValid = new Headers(init?.headers).get('authorization') === valid;
    if (String(url).endsWith('/runs/stream')) valid = 'second';
    if (isValid) return fetch(url, init);
    held = valid;
    return new Response('Expired', { status: 401 });
  };
  const pages = agents({
    assistantId: 'cases',
    fetch: guarded,
    headers: () => ({ authorization: held }),
  });
  const agent = await pages.run('one');
  expect([agent.status(), held]).toEqual(['idle', 'second']);
  pages.assertNoWarnings();
});

test('a branch that cannot be saved says why, and Retry saves it @server', async ({ agents }) => {
  let isDown = true;
  const flaky: typeof fetch = async (url, init) =>
    isDown && init?.method === 'PATCH'
      ? new Response('Disk full', { status: 500 })
      : fetch(url, init);
  const pages = agents({ assistantId: 'cases', fetch: flaky });
  const agent = await pages.run('Hello');
  await agent.regenerate(agent.messages()[1]!);
  expect(agent.error()?.message).toMatch(/earlier version.*Disk full/);
  isDown = false;
  await agent.retry();
  const [question, ...rest] = (await pages.reload(agent)).messages();
  expect([agent.status(), question!.branch(), rest.length]).toEqual([
    'idle',
    { index: 1, count: 2 },
    1,
  ]);
});

test("the SDK client's options reach every request, and apps get that client @server", async ({
  agents,
}) => {
  const seen = new Set<string>();
  const clientOptions = {
    apiKey: 'key',
    defaultHeaders: { 'x-team': 'ops' },
    onRequest: (_: URL, init: RequestInit) => ({
      ...init,
      headers: { ...init.headers, 'x-hook': 'ran' },
    }),
    callerOptions: {
      fetch: (url: string, init: RequestInit) => {
        const headers = new Headers(init.headers);
        seen.add(
          ['x-api-key', 'x-team', 'x-hook', 'x-user'].map((name) => headers.get(name)).join(),
        );
        return fetch(url, init);
      },
    },
  };
  const options = { assistantId: 'cases', clientOptions, headers: { 'x-user': 'pat' } };
  const pages = agents(options);
  const agent = await pages.reload(await pages.run('one'));
  await agent.threads!.rename(agent.threadId()!, 'Renamed by the client');
  const client = await langGraphTransport({ ...options, apiUrl: servers().graph }).client();
  const { metadata } = await client.threads.get(agent.threadId()!);
  expect([metadata?.['title'], ...seen]).toEqual(['Renamed by the client', 'key,ops,ran,pat']);
});

test('deleting a thread deletes its notes @server', async ({ agents }) => {
  const agent = await agents({ assistantId: 'cases' }).run('one');
  const client = await langGraphTransport({
    assistantId: 'cases',
    apiUrl: servers().graph,
  }).client();
  const metadata = { sortie_notes: { version: 1, thread: agent.threadId() } };
  expect(await client.threads.search({ metadata })).toHaveLength(1);
  await agent.threads!.delete(agent.threadId()!);
  expect(await client.threads.search({ metadata })).toHaveLength(0);
});
