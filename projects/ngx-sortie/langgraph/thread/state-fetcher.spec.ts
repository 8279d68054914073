/** @jest-environment node */
import { StateFetcher } from './state-fetcher';

/** A state that grows by 4 kB with each write, as a transcript does. */
function growing() {
  const server = { size: 0, downloaded: 0, replies: [] as unknown[] };
  const measure = async () => {
    server.downloaded += server.size;
    return { value: { values: { size: server.size } }, size: server.size };
  };
  const history: any = { measure, extract: async () => undefined };
  const { signal } = new AbortController();
  const fetcher = new StateFetcher(history, signal, (input: any) =>
    server.replies.push(input.values.size),
  );
  const ask = (isFinal: boolean) =>
    fetcher.fetch({ type: 'state', namespace: '', keys: ['size'], isFinal });
  const write = async () => {
    server.size += 4000;
    fetcher.earn(8000);
    await ask(false);
    await jest.advanceTimersByTimeAsync(1000);
  };
  return { server, fetcher, ask, write };
}

describe('fetching states', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('follows every write while the state is small', async () => {
    const { server, write } = growing();
    for (let count = 0; count < 3; count++) await write();
    expect(server.replies).toEqual([4000, 8000, 12_000]);
  });

  it.each([100, 1000])(
    'costs a few copies for %i writes, and ends on the last state',
    async (writes) => {
      const { server, ask, write } = growing();
      for (let count = 0; count < writes; count++) await write();
      await ask(true);
      expect(server.downloaded).toBeLessThan(256_000 + 4 * server.size);
      expect(server.replies.at(-1)).toBe(server.size);
    },
  );

  it('does not download in mid-run what the turn has just sent', async () => {
    const { server, fetcher, write } = growing();
    fetcher.charge(5e6);
    await write();
    expect(server.downloaded).toBe(0);
  });
});
