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
