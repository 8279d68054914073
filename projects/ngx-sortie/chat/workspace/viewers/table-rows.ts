import { dsvFormat } from 'd3-dsv';

const DELIMITERS = [',', ';', '\t'];

/** The cells of CSV or TSV text. The delimiter is the one that splits the first line most. */
export function readRows(text: string): string[][] {
  const body = text.replace(/^\uFEFF/, '');
  const [head = ''] = body.split('\n', 1);
  const width = (delimiter: string): number => dsvFormat(delimiter).parseRows(head)[0]?.length ?? 0;
  const delimiter = DELIMITERS.reduce((best, each) => (width(each) > width(best) ? each : best));
  return dsvFormat(delimiter)
    .parseRows(body)
    .filter((row) => row.length > 1 || row[0]);
}
