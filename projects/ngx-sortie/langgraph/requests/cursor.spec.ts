import { Cursor } from './cursor';

/** Feeds events written as `id:data`, and returns the data of those that count as new. */
const feed = (cursor: Cursor, events: string) =>
  events
    .split(' ')
    .map((text) => ({ id: text[0], event: 'messages', data: text.slice(2) }))
    .filter((event) => cursor.advance(event))
    .map(({ data }) => data)
    .join('');

describe('Cursor', () => {
  it('keeps equal events of one millisecond', () => {
    expect(feed(new Cursor(), '1:a 1:a 2:b')).toBe('aab');
  });

  it('rejoins before the last id, so that the rest of its events still come', () => {
    const cursor = new Cursor();
    feed(cursor, '1:a 2:b 2:b');
    expect(cursor.rewind()).toBe('1');
    expect(feed(cursor, '2:b 2:b 2:c 3:d')).toBe('cd');
  });

  it('skips the end of a replay when it comes again live', () => {
    const cursor = new Cursor();
    expect(cursor.rewind()).toBe('-1');
    expect(feed(cursor, '1:a 2:b 3:c 2:b 3:c 4:d')).toBe('abcd');
  });
});
