import { readAnsi } from './ansi';
import { diffLines } from './diff-lines';
import { readExcerpt, readListing } from './results';

describe('readAnsi', () => {
  it('keeps styles, and drops every other escape code', () => {
    const link = '\x1b]8;;https://example.com\x07docs\x1b]8;;\x07';
    const runs = readAnsi(`\x1b[2K\x1b[1;31mFAIL\x1b[m ${link}\x1b[?25h\x07`);
    expect(runs).toEqual([
      { text: 'FAIL', color: '#ff8a80', classes: 'bold' },
      { text: ' docs', classes: '' },
    ]);
  });

  it('shows the last drawing of a progress bar', () => {
    expect(readAnsi('\x1b[32m10%\r100%\r\ndone')).toEqual([
      { text: '100%\ndone', color: '#6fd49b', classes: '' },
    ]);
  });
});

describe('readListing', () => {
  const paths = (result: string) => readListing(result).files.map(({ path }) => path);

  it("reads Python's list and TypeScript's lines", () => {
    expect(paths(`['/a b.md', "/it's.md"]`)).toEqual(['/a b.md', "/it's.md"]);
    expect(readListing('/a b.md (12 bytes)\n/out/ (directory)').files).toMatchObject([
      { path: '/a b.md', note: '12 bytes' },
      { path: '/out/', note: 'directory' },
    ]);
  });

  it('reads matches and counts, and keeps what else was said', () => {
    expect(
      readListing('/a.md:\n  3: wind: 5\n/b.md: 2\n\nNote: the search was cut short.'),
    ).toEqual({
      files: [
        { path: '/a.md', matches: [{ line: 3, text: 'wind: 5' }] },
        { path: '/b.md', note: '2', matches: [] },
      ],
      remark: 'Note: the search was cut short.',
    });
    expect(readListing('No files found in /')).toEqual({
      files: [],
      remark: 'No files found in /',
    });
  });
});

describe('readExcerpt', () => {
  it('takes only the first header for one', () => {
    expect(readExcerpt('@@ lines 1-2 of 9 | next offset 2 @@\n@@ a @@\nb')).toEqual({
      text: '@@ a @@\nb',
      remark: 'lines 1-2 of 9 · next offset 2',
    });
  });
});

describe('diffLines', () => {
  it('numbers lines, and marks the words that changed', () => {
    const lines = diffLines('a\nwind 5 kt', 'a\nwind 9 kt');
    expect(lines.map(({ kind, number }) => `${kind} ${number}`)).toEqual([
      'same 1',
      'removed 2',
      'added 2',
    ]);
    expect(lines[2]?.pieces.filter(({ isChanged }) => isChanged)).toMatchObject([{ text: '9' }]);
  });

  it('shows texts with nothing in common as replaced whole', () => {
    const text = (word: string) =>
      Array.from({ length: 600 }, (_, index) => word + index).join('\n');
    expect(diffLines(text('a'), text('b'))).toHaveLength(1200);
  });
});
