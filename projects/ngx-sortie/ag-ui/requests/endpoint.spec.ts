/** @jest-environment node */
import { agUiTransport } from 'ngx-sortie/ag-ui';
import { canned, says } from '../fixtures/canned';
import { openPage, until } from '../fixtures/page';

describe('requests', () => {
  const page = new Response('<!doctype html>', { headers: { 'content-type': 'text/html' } });

  it.each([
    [new Response('No', { status: 403 }), /not allowed.*HTTP 403.*No/],
    [new Response('', { status: 429 }), /too many requests/],
    [new TypeError('fetch failed'), /server cannot be reached \(fetch failed\)/],
    [page, /\/chat answered with text\/html, not an event stream/],
  ])("name the cause of failure %#, and keep the user's text", async (reply, cause) => {
    const { agent, send, requests } = canned([reply, says('Hello.')]);
    await send('Hi');
    expect(agent.error()?.message).toMatch(cause);
    expect([requests.length, agent.messages()[0]!.status()]).toEqual([1, 'unsent']);
    await agent.retry();
    expect(agent.messages().map((message) => message.text())).toEqual(['Hi', 'Hello.']);
  });

  it('are repeated once after a 401, with fresh headers', async () => {
    let count = 0;
    const { agent, send, requests } = canned([new Response('', { status: 401 }), says('Hello.')], {
      headers: () => ({ 'X-Count': String(++count) }),
    });
    await send('Hi');
    expect(requests.map(({ headers }) => headers.get('x-count'))).toEqual(['1', '2']);
    expect([agent.error(), agent.messages()[1]!.text()]).toEqual([null, 'Hello.']);
  });

  it('read headers and forwarded props each time, and carry submitted state', async () => {
    let count = 0;
    const { agent, send, requests } = canned([says('One.'), says('Two.')], {
      headers: async () => ({ 'X-Count': String(count) }),
      forwardedProps: () => ({ count: ++count }),
    });
    await agent.submit({ message: 'Hi', state: { units: 'feet' } });
    await send('Hi');
    expect(requests.map(({ headers }) => headers.get('x-count'))).toEqual(['1', '2']);
    expect(requests[1]!.body).toMatchObject({
      forwardedProps: { count: 2 },
      state: { units: 'feet' },
    });
  });

  it('cancel a run that is stopped before the server has answered', async () => {
    const bodies: Record<string, { runId: string }> = {};
    const { agent } = openPage({
      cancelUrl: '/cancel',
      fetch: async (url, init) => {
        bodies[String(url)] = JSON.parse(String(init?.body));
        return url === '/cancel' ? new Response() : new Promise(() => undefined);
      },
    });
    void agent.submit({ message: 'Hi' });
    await until(() => bodies['/chat']);
    agent.stop();
    await until(() => bodies['/cancel']);
    expect(bodies['/cancel']!.runId).toBe(bodies['/chat']!.runId);
  });

  it('need a url', () => {
    expect(() => agUiTransport({ url: '' })).toThrow("needs the server's url");
  });
});
