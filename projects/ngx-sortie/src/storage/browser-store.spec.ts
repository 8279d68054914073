import 'fake-indexeddb/auto';
import { deserialize, serialize } from 'node:v8';
import { BrowserStore, eraseOwner } from './browser-store';
import { records } from './records';
import { eraseClosedTabs } from './tab-session';

globalThis.structuredClone ??= (value) => deserialize(serialize(value));

describe('BrowserStore', () => {
  afterEach(() => {
    jest.restoreAllMocks();
    return records.clear('');
  });

  it('reads what was written, before and after it is saved', async () => {
    const store = new BrowserStore('desk', 'ann');
    const saving = store.write({ 'a/2': 'two', 'a/1': 'one', b: 3 });
    expect(await store.keys('a/')).toEqual(['a/1', 'a/2']);
    expect(await saving).toBe(true);
    await store.write({ 'a/2': undefined });
    expect(await store.entries('a/')).toEqual([['a/1', 'one']]);
    expect(await store.get('b')).toBe(3);
  });

  it('keeps backends and owners apart, and erases one owner alone', async () => {
    const stores = [
      new BrowserStore('desk', 'ann'),
      new BrowserStore('help', 'ann'),
      new BrowserStore('desk', 'ann/desk'),
      new BrowserStore('desk'),
    ];
    await Promise.all(stores.map((store, index) => store.write({ key: index })));
    const erased: number[] = [];
    const listening = stores.map((store, i) => store.erased$.subscribe(() => erased.push(i)));
    await eraseOwner('ann');
    listening.forEach((each) => each.unsubscribe());
    const left = await Promise.all(stores.map((store) => store.get('key')));
    expect(left).toEqual([undefined, undefined, 2, 3]);
    expect(erased).toEqual([0, 1]);
  });

  it('goes on in memory when the browser is full', async () => {
    const store = new BrowserStore('desk', 'ann');
    await store.write({ old: 1 });
    jest.spyOn(IDBObjectStore.prototype, 'put').mockImplementationOnce(() => {
      throw new DOMException('Full', 'QuotaExceededError');
    });
    expect(await store.write({ old: undefined, big: 2 })).toBe(false);
    expect(await store.entries('')).toEqual([['big', 2]]);
    expect(store.isSaved('')).toBe(false);
    await store.write({ big: 3 });
    expect(store.isSaved('')).toBe(true);
  });

  it('grants a lock to one holder at a time', async () => {
    const [one, other] = [new BrowserStore('desk'), new BrowserStore('desk')];
    const release = await one.lock('send');
    expect(await other.lock('send', { ifAvailable: true })).toBeUndefined();
    const waiting = other.lock('send');
    release!();
    expect(await waiting).toEqual(expect.any(Function));
  });

  it('tells other stores of the same owner, and not itself', () => {
    const stores = ['ann', 'ann', 'bob'].map((owner) => new BrowserStore('desk', owner));
    const heard: number[] = [];
    const listening = stores.map((store, i) => store.listen('news').subscribe(() => heard.push(i)));
    stores[0]!.post('news');
    listening.forEach((each) => each.unsubscribe());
    expect(heard).toEqual([1]);
  });

  it('cleans up after a closed tab, but not after one that may return', async () => {
    await records.write([
      ['last-seen/closed', 0],
      ['tab/closed/desk/draft', 'old'],
      ['last-seen/away', Date.now()],
      ['tab/away/desk/draft', 'recent'],
    ]);
    await eraseClosedTabs();
    expect(await records.keys('tab/')).toEqual(['tab/away/desk/draft']);
  });
});
