/** A file that a listing or a search names. */
export interface FoundFile {
  readonly path: string;
  /** Its size, its kind or its number of matches, in the tool's words. */
  readonly note?: string;
  /** The lines in it that match. */
  readonly matches: { readonly line: number; readonly text: string }[];
}

/** What `ls`, `glob` or `grep` found, and whatever else it said. */
export interface Listing {
  readonly files: readonly FoundFile[];
  readonly remark: string;
}

/** The lines that `read_file` gave, and what it said about them. */
export interface Excerpt {
  readonly text: string;
  readonly remark: string;
}

const PYTHON_LIST = /^\[(?:['"].*)?\]$/;
const PYTHON_STRING = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g;
const FILE_LINE = /^(\/.*?|[^\s[]\S*?)(?: \((directory|\d+ bytes)\)|: (\d+)|:)?$/;

/** Reads a listing. Python prints a list's `repr`, and TypeScript a line for each file. */
export function readListing(result: string): Listing {
  const files: FoundFile[] = [];
  const remarks: string[] = [];
  for (const line of result.split('\n')) {
    const match = /^ {2}(\d+): (.*)$/s.exec(line);
    const [, path, kind, count] = FILE_LINE.exec(line) ?? [];
    if (PYTHON_LIST.test(line)) {
      for (const [, single, double] of line.matchAll(PYTHON_STRING)) {
        files.push({
          path: (single ?? double ?? '').replace(/\\(['"\\])/g, '$1'),
          matches: [],
        });
      }
    } else if (match && files.length > 0) {
      files.at(-1)?.matches.push({ line: Number(match[1]), text: match[2] ?? '' });
    } else if (path) files.push({ path, note: kind ?? count, matches: [] });
    else remarks.push(line);
  }
  return { files, remark: remarks.join('\n').trim() };
}

/** Parts a file's lines from the status header above them. */
export function readExcerpt(result: string): Excerpt {
  const header = /^@@ (.*) @@(?:\n|$)/m.exec(result);
  if (!header) return { text: result, remark: '' };
  return {
    text: result.slice(header.index + header[0].length),
    remark: result.slice(0, header.index) + (header[1] ?? '').replaceAll(' | ', ' · '),
  };
}
