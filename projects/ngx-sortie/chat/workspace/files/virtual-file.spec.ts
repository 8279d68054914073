import { bodyOf, imageUrlOf, readFiles } from './virtual-file';

const read = (stored: unknown, path = '/a/b.txt') => readFiles({ [path]: stored })[0]!;

describe('readFiles', () => {
  it.each([
    ['bare text', 'one\ntwo'],
    ['lines', { content: ['one', 'two'] }],
    ["JavaScript's text", { content: 'one\ntwo', mimeType: 'text/plain' }],
    ["Python's text", { content: 'one\ntwo', encoding: 'utf-8' }],
  ])('reads %s', (_, stored) => {
    expect(read(stored)).toEqual({
      path: '/a/b.txt',
      name: 'b.txt',
      encoding: 'utf-8',
      content: 'one\ntwo',
    });
  });

  it.each([
    ['base64', { content: 'AP+A', encoding: 'base64' }],
    ['a byte array', JSON.parse(JSON.stringify({ content: Uint8Array.of(0, 255, 128) }))],
  ])('reads %s', (_, stored) => {
    expect(bodyOf(read(stored))).toEqual(Uint8Array.of(0, 255, 128));
  });

  it('keeps content that claims to be base64 and is not', () => {
    expect(bodyOf(read({ content: 'not base64!', encoding: 'base64' }))).toBe('not base64!');
  });

  it('sorts by path, keeps empty files, and skips deleted ones and other shapes', () => {
    const files = {
      '/b': '',
      '/a': { content: [] },
      '/gone': null,
      '/n': 7,
      '/o': { content: [{}] },
    };
    expect(readFiles(files).map(({ path }) => path)).toEqual(['/a', '/b']);
    expect([undefined, null, 'x', ['x']].flatMap(readFiles)).toEqual([]);
  });

  it('gives a URL only for pictures', () => {
    const urls = ['/a.PNG', '/a.svg', '/a.html'].map((path) =>
      imageUrlOf(read({ content: 'AAAA', encoding: 'base64' }, path)),
    );
    expect(urls).toEqual([
      'data:image/png;base64,AAAA',
      'data:image/svg+xml;base64,AAAA',
      undefined,
    ]);
  });
});
