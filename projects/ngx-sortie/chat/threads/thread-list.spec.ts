import { MemoryDirectory } from './fixtures/memory-directory';
import { ThreadList } from './thread-list';

const settle = () => new Promise((resolve) => setTimeout(resolve));

async function setUp() {
  const directory = new MemoryDirectory('a', 'b', 'c', 'd', 'ab');
  const list = new ThreadList(directory, 2);
  await list.refresh();
  return {
    directory,
    list,
    titles: () =>
      list
        .threads()
        .map(({ title }) => title)
        .join(' '),
  };
}

describe('ThreadList', () => {
  it('pages to the end, and a refresh keeps what was loaded', async () => {
    const { list, titles } = await setUp();
    expect(titles()).toBe('a b');
    await list.loadMore();
    await list.loadMore();
    await list.refresh();
    expect([titles(), list.hasMore()]).toEqual(['a b c d ab', false]);
  });

  it('shows a thread once when a new one pushes it onto the next page', async () => {
    const { directory, list, titles } = await setUp();
    directory.threads.unshift({ id: 'new', title: 'new', updatedAt: 1 });
    await list.loadMore();
    expect(titles()).toBe('a b c');
  });

  it('skips no thread after a deletion', async () => {
    const { list, titles } = await setUp();
    await list.delete('a');
    await settle();
    await list.loadMore();
    expect(titles()).toBe('b c d ab');
  });

  it('ignores the late answer to an older search', async () => {
    const { directory, list, titles } = await setUp();
    jest
      .spyOn(directory, 'list')
      .mockImplementationOnce(() => settle().then(() => ({ threads: [] })));
    await Promise.all([list.search('z'), list.search(' b ')]);
    expect([titles(), list.isLoading()]).toEqual(['b ab', false]);
  });

  it.each(['rename', 'delete'] as const)(
    'keeps the row and says why when %s fails',
    async (action) => {
      const { directory, list, titles } = await setUp();
      jest.spyOn(directory, action).mockRejectedValue(new Error('Not allowed'));
      expect(await list[action]('a', 'x')).toBe(false);
      expect([titles(), list.error()]).toEqual(['a b', 'Not allowed']);
    },
  );

  it('keeps its rows through a failed load, and recovers', async () => {
    const { directory, list, titles } = await setUp();
    jest.spyOn(directory, 'list').mockRejectedValueOnce(new Error('Offline'));
    await list.loadMore();
    expect([titles(), list.error(), list.isLoading()]).toEqual(['a b', 'Offline', false]);
    await list.loadMore();
    expect([titles(), list.error()]).toEqual(['a b c d', null]);
  });
});

describe('ThreadList over many threads', () => {
  /** A directory of numbered threads that scans at most 1,000 of them for one page. */
  function setUpMany(count: number, pageSize = 20) {
    const directory = new MemoryDirectory(...Array.from({ length: count }, (_, n) => `#${n + 1}.`));
    const requests = jest
      .spyOn(directory, 'list')
      .mockImplementation(async ({ query = '', cursor = '0', limit = 20 } = {}) => {
        const threads = [];
        let offset = Number(cursor);
        const end = Math.min(count, offset + 1000);
        while (offset < end && threads.length < limit) {
          const thread = directory.threads[offset++]!;
          if (thread.title.includes(query)) threads.push(thread);
        }
        return { threads, next: offset < count ? String(offset) : undefined };
      });
    const list = new ThreadList(directory, pageSize);
    const limits = () => requests.mock.calls.map(([options]) => options?.limit);
    return { list, requests, limits, ids: () => list.threads().map(({ id }) => id) };
  }

  it('searches on through empty pages, and stops at the first with a match', async () => {
    const { list, requests, ids } = setUpMany(5000);
    await list.search('#2001.');
    expect([ids(), list.hasMore()]).toEqual([['#2001.'], true]);
    expect(requests).toHaveBeenCalledTimes(3);
    await list.refresh();
    expect(ids()).toEqual(['#2001.']);
    expect(requests).toHaveBeenCalledTimes(6);
  });

  it('is loading until a search with no match has reached the end', async () => {
    const { list, requests, ids } = setUpMany(2500);
    const answer = requests.getMockImplementation()!;
    const loading: boolean[] = [];
    requests.mockImplementation((options) => {
      loading.push(list.isLoading());
      return answer(options);
    });
    await list.search('none');
    expect(loading).toEqual([true, true, true]);
    expect([ids(), list.hasMore(), list.isLoading()]).toEqual([[], false, false]);
  });

  it('passes empty pages to show more', async () => {
    const { list, ids } = setUpMany(3500);
    await list.search('#333');
    expect(ids()).toEqual(['#333.']);
    await list.loadMore();
    expect(ids().slice(0, 2)).toEqual(['#333.', '#3330.']);
  });

  it('refreshes 1,060 rows in bounded requests, and goes on from the last', async () => {
    const { list, requests, limits, ids } = setUpMany(1100);
    await list.search('');
    while (ids().length < 1060) await list.loadMore();
    const before = ids();
    requests.mockClear();
    await list.refresh();
    expect(limits()).toEqual([...Array(10).fill(100), 60]);
    expect(ids()).toEqual(before);
    await list.loadMore();
    expect(ids().slice(1059, 1061)).toEqual(['#1060.', '#1061.']);
  });

  it('fills a page that is larger than one request', async () => {
    const { list, limits, ids } = setUpMany(1000, 250);
    await list.search('');
    expect([ids().length, limits()]).toEqual([250, [100, 100, 50]]);
  });

  it('keeps every row when a later request of a refresh fails', async () => {
    const { list, requests, ids } = setUpMany(1000, 250);
    await list.search('');
    requests
      .mockImplementationOnce(requests.getMockImplementation()!)
      .mockRejectedValueOnce(new Error('Offline'));
    await list.refresh();
    expect([ids().length, list.error()]).toEqual([250, 'Offline']);
  });

  it('stops a search that was replaced or cancelled', async () => {
    const { list, requests, ids } = setUpMany(5000);
    await Promise.all([list.search('none'), list.search('#7.')]);
    expect(ids()).toEqual(['#7.']);
    const search = list.search('none');
    list.cancel();
    await search;
    expect(requests).toHaveBeenCalledTimes(3);
  });

  it('stops when the cursor does not move', async () => {
    const { list, requests } = setUpMany(0);
    requests.mockResolvedValue({ threads: [], next: 'same' });
    await list.search('none');
    expect(requests).toHaveBeenCalledTimes(2);
  });
});
