const PIPE = /(?<!\\)\|/g;
// A backtick with a border after it is a cell's whole content, and opens nothing.
const CODE = /(?<![`\\])(`+)(?!`| +\|).{1,500}?(?<!`)\1(?!`)/g;
const MATHS_OR_LINK = /\$\$[^$]+\$\$|\$[^\s$][^$]*(?<!\s)\$(?!\d)|\\\(.{1,500}?\\\)|\[[^[\]]*\]\(/g;

/** Escapes the pipes in a row's code, and in its maths and links if it has too many cells. */
export function escapeInnerPipes(row: string, columns: number): string {
  const escaped = row.replace(CODE, escapePipes);
  return countCells(escaped) > columns ? escaped.replace(MATHS_OR_LINK, escapePipes) : escaped;
}

/** Joins the cells that a row has too many to its last, since GFM would drop their text. */
export function joinSurplusCells(row: string, columns: number): string {
  const surplus = borders(row).slice(columns - 1);
  const [first] = surplus;
  if (first === undefined || !/[^\s|]/.test(row.slice(first))) return row;
  const end = (surplus.at(-1) ?? first) + 1;
  return row.slice(0, first) + escapePipes(row.slice(first, end)) + row.slice(end);
}

/** The number of cells in a row. */
export function countCells(row: string): number {
  return borders(row).length + 1;
}

/** The offsets of the pipes that have text on both sides. */
function borders(row: string): number[] {
  const start = row.length - row.trimStart().length;
  const end = row.trimEnd().length - 1;
  const offsets = Array.from(row.matchAll(PIPE), ({ index }) => index);
  return offsets.filter((index) => index > start && index < end);
}

function escapePipes(text: string): string {
  return text.replace(PIPE, '\\|');
}
