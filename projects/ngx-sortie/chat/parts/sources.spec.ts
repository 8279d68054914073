import { toSources, withMarks } from './sources';

const url = 'https://example.org/a';
const MARK = `[^1](<${url}> "example.org")`;

/** Cites the words between « and », and shows the mark as `①`. */
function mark(sample: string): string {
  const [start, end] = [sample.indexOf('«'), sample.indexOf('»') - 1];
  const marked = withMarks(sample.replace(/[«»]/g, ''), [{ url, start, end }]);
  return marked.replace('\u2060', '').replace(MARK, '①');
}

describe('the mark of a citation', () => {
  it.each([
    ['«It is long». So.', 'It is long①. So.'],
    ['«It is long.\n\n»So.', 'It is long.①\n\nSo.'],
    [`It is long «([example.org](${url}))».`, 'It is long①.'],
    ['«Run `ls» -l` now', 'Run `ls -l`① now'],
    ['«See [the» guide](/g).', 'See [the guide](/g)①.'],
    ['«See https://example.com»', 'See https://example.com ①'],
    ['«| a | b |»', '| a | b① |'],
    ['```\n«ls»\n```', '```\nls\n```'],
  ])('goes in %j without changing anything else', (sample, marked) => {
    expect(mark(sample)).toBe(marked);
  });

  it('has the number of its source, and is not repeated', () => {
    const other = { title: 'Guide', end: 3 };
    const citations = [{ url, end: 1 }, other, other, { url, end: 3 }];
    expect(withMarks('a b', citations).match(/\^\d/g)).toEqual(['^1', '^2', '^1']);
    expect(toSources(citations).map(({ label }) => label)).toEqual(['example.org', 'Guide']);
  });

  it('is left out where the range is unknown', () => {
    expect(withMarks('a', [{ url }])).toBe('a');
  });
});
