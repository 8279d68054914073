/** @jest-environment node */
import fc from 'fast-check';
import { AgentHttp, Backoff, SilenceError, type EventStream } from 'ngx-sortie/http';
import { TransportError } from 'ngx-sortie';

const URL = 'http://agent.invalid/run';
const SSE = { headers: { 'content-type': 'text/event-stream' } };
const bytes = (text: string) => new TextEncoder().encode(text);
const wait = (milliseconds: number, signal: AbortSignal) =>
  new Promise((resolve, reject) => {
    if (Number.isFinite(milliseconds)) setTimeout(resolve, milliseconds);
    signal.addEventListener('abort', () => reject(signal.reason));
  });

/** A server that answers after `delay`, and sends each piece after the pause that stands with it. */
const slowServer =
  (delay: number, pieces: [pause: number, text: string][]) =>
  async (_: unknown, { signal }: RequestInit = {}) => {
    await wait(delay, signal!);
    const rest = [...pieces];
    const body = new ReadableStream({
      async pull(controller) {
        const [pause, text] = rest.shift() ?? [];
        if (text === undefined) return controller.close();
        await wait(pause!, signal!);
        controller.enqueue(bytes(text));
      },
    });
    return new Response(body, SSE);
  };

async function dataOf(stream: EventStream) {
  const all = [];
  for await (const { data } of stream) all.push(data);
  return all;
}

describe('a time-out', () => {
  beforeEach(() => jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] }));
  afterEach(() => jest.useRealTimers());

  async function outcome(request: Promise<unknown>) {
    const settled = request.catch((error) => error);
    await jest.advanceTimersByTimeAsync(3_600_000);
    expect(jest.getTimerCount()).toBe(0);
    return settled;
  }

  it('never ends a download that keeps coming', async () => {
    const fetch = slowServer(0, Array(50).fill([900, 'x']));
    expect(await outcome(new AgentHttp({ fetch }, 1000).text(URL))).toBe('x'.repeat(50));
  });

  it('never ends a slow upload', async () => {
    const http = new AgentHttp({ fetch: slowServer(600_000, [[0, 'data: ok\n\n']]) }, 1000);
    const stream = http.events(URL, { json: 'x'.repeat(4e6) }, 1000);
    expect(await outcome(stream.then(dataOf))).toEqual(['ok']);
  });

  it('does not count the wait for headers that the app supplies', async () => {
    const headers = () => wait(90_000, new AbortController().signal).then(() => ({}));
    const http = new AgentHttp({ fetch: slowServer(0, [[0, 'ok']]), headers }, 1000);
    expect(await outcome(http.text(URL))).toBe('ok');
  });

  it.each([
    ['before the answer', slowServer(Infinity, [])],
    ['in the middle of it', slowServer(0, [[Infinity, '']])],
  ])('follows silence %s', async (_, fetch) => {
    const http = new AgentHttp({ fetch }, 1000);
    expect(await outcome(http.text(URL))).toBeInstanceOf(SilenceError);
    expect(await outcome(http.events(URL, {}, 500).then(dataOf))).toBeInstanceOf(SilenceError);
  });

  it('spares a stream that was given no limit', async () => {
    const http = new AgentHttp({ fetch: slowServer(0, [[900_000, 'data: late\n\n']]) }, 1000);
    expect(await outcome(http.events(URL).then(dataOf))).toEqual(['late']);
  });
});

describe('a refusal', () => {
  function answering(...statuses: number[]) {
    const tokens: string[] = [];
    const http = new AgentHttp({
      headers: async () => ({ Authorization: `token ${tokens.length}` }),
      fetch: async (_, init) => {
        tokens.push(new Headers(init!.headers).get('authorization')!);
        return new Response('{"detail":"Why."}', { status: statuses.shift() });
      },
    });
    return { http, tokens };
  }

  it('with 401 is repeated once, with fresh headers', async () => {
    const { http, tokens } = answering(401, 200, 401, 401);
    await http.text(URL, { json: {} });
    expect(tokens).toEqual(['token 0', 'token 1']);
    await expect(http.text(URL)).rejects.toThrow(/not signed in.*401\). Why.$/);
    expect(tokens).toHaveLength(4);
  });

  it.each([403, 429, 503])('with %i is not repeated', async (status) => {
    const { http, tokens } = answering(status);
    await expect(http.events(URL)).rejects.toMatchObject({ code: 'http', status });
    expect(tokens).toHaveLength(1);
  });

  it('by the network keeps its cause', async () => {
    const cause = new TypeError('Failed to fetch');
    const http = new AgentHttp({ fetch: () => Promise.reject(cause) });
    await expect(http.text(URL)).rejects.toMatchObject({ code: 'network', cause });
  });
});

describe('a stream', () => {
  const serving = (body: () => BodyInit) =>
    new AgentHttp({ fetch: async () => new Response(body(), SSE) });

  it('gives the same events however its bytes are split', async () => {
    const all = bytes('data: ¡Hola 🛩\n\n: ping\n\nid: 2\r\ndata: b\r\ndata: c\r\n\r\n');
    const property = fc.asyncProperty(fc.uniqueArray(fc.nat(all.length)), async (cuts) => {
      const ends = [...cuts.toSorted((a, b) => a - b), all.length];
      const start = (controller: ReadableStreamDefaultController) => {
        ends.forEach((end, at) => controller.enqueue(all.slice(ends[at - 1] ?? 0, end)));
        controller.close();
      };
      const stream = await serving(() => new ReadableStream({ start })).events(URL);
      expect([await dataOf(stream), stream.isInsideEvent]).toEqual([['¡Hola 🛩', 'b\nc'], false]);
    });
    await fc.assert(property, { seed: 2027, numRuns: 50 });
  });

  it('says when it ended inside an event', async () => {
    const stream = await serving(() => 'data: a\n\ndata: b').events(URL);
    expect([await dataOf(stream), stream.isInsideEvent]).toEqual([['a'], true]);
  });

  it('refuses an event that never ends', async () => {
    const piece = bytes('data: '.padEnd(2 ** 24, 'x'));
    const endless = () => new ReadableStream({ pull: (controller) => controller.enqueue(piece) });
    await expect(dataOf(await serving(endless).events(URL))).rejects.toMatchObject({
      code: 'limit',
    });
  });

  it('takes room from every client of its origin until it is closed', async () => {
    const [http, other] = [serving(() => new ReadableStream()), new AgentHttp()];
    const room = (url = URL) =>
      (['background', 'foreground'] as const).map((kind) => other.hasRoomForStream(url, kind));
    const streams = [await http.events(URL), await http.events(URL)];
    expect(room()).toEqual([false, true]);
    streams.push(await http.events(URL), await http.events(URL));
    expect([room(), room('http://other.invalid')].flat()).toEqual([false, false, true, true]);
    for (const stream of streams) stream.close();
    expect(room()).toEqual([true, true]);
  });
});

describe('a back-off', () => {
  const { signal } = new AbortController();
  const cut = new TransportError('Cut.', 'network');

  it('gives up after its attempts, unless one brought something', async () => {
    const backoff = new Backoff({ attempts: 2, delay: 0 });
    await backoff.wait(cut, signal);
    backoff.reset();
    await backoff.wait(cut, signal);
    await backoff.wait(cut, signal);
    await expect(backoff.wait(cut, signal)).rejects.toThrow('was lost. Cut.');
  });

  it.each([TransportError.fromStatus(403), new TransportError('Big.', 'limit'), new Error('Bug.')])(
    'does not try again after %s',
    (cause) => expect(new Backoff().wait(cause, signal)).rejects.toBe(cause),
  );
});
