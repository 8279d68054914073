import { diffWordsWithSpace, structuredPatch } from 'diff';

/** One line of a diff, or the gap between two stretches of lines. */
export interface DiffLine {
  readonly kind: 'added' | 'removed' | 'same' | 'gap';
  /** Its number in the old text if it was removed, and otherwise in the new. */
  readonly number?: number;
  /** Its text, split where the words that changed begin and end. */
  readonly pieces: readonly {
    readonly text: string;
    readonly isChanged?: boolean;
  }[];
}

/** Comparing takes quadratic time, so texts that differ by more lines are shown as replaced whole. */
const MOST_EDITS = 1000;
const LONGEST_MARKED_LINE = 500;
const KINDS: Partial<Record<string, DiffLine['kind']>> = {
  '+': 'added',
  '-': 'removed',
  ' ': 'same',
};

/** The lines that differ between two texts, with three lines around each change. */
export function diffLines(before: string, after: string): DiffLine[] {
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const patch = structuredPatch('', '', ended(before), ended(after), '', '', options);
  if (!patch) return [...whole(before, 'removed'), ...whole(after, 'added')];
  return patch.hunks.flatMap(({ oldStart, newStart, lines }, index) => {
    const rows = lines.map((line): DiffLine => {
      const kind = KINDS[line.charAt(0)] ?? 'same';
      const number = kind === 'removed' ? oldStart : newStart;
      if (kind !== 'added') oldStart++;
      if (kind !== 'removed') newStart++;
      return { kind, number, pieces: [{ text: line.slice(1) }] };
    });
    return index === 0 ? markWords(rows) : [{ kind: 'gap', pieces: [] }, ...markWords(rows)];
  });
}

function ended(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

function whole(text: string, kind: DiffLine['kind']): DiffLine[] {
  const lines = ended(text).split('\n').slice(0, -1);
  return lines.map((line, index) => ({
    kind,
    number: index + 1,
    pieces: [{ text: line }],
  }));
}

/** Where one line replaces one other, marks the words in which they differ. */
function markWords(rows: readonly DiffLine[]): DiffLine[] {
  const marked = [...rows];
  rows.forEach((removed, index) => {
    const added = rows[index + 1];
    if (removed.kind !== 'removed' || added?.kind !== 'added') return;
    if (rows[index - 1]?.kind === 'removed' || rows[index + 2]?.kind === 'added') return;
    const [before = '', after = ''] = [removed.pieces[0]?.text, added.pieces[0]?.text];
    if (Math.max(before.length, after.length) > LONGEST_MARKED_LINE) return;
    const words = diffWordsWithSpace(before, after);
    const without = (side: 'added' | 'removed'): DiffLine['pieces'] =>
      words
        .filter((word) => !word[side])
        .map((word) => ({
          text: word.value,
          isChanged: word.added || word.removed,
        }));
    marked[index] = { ...removed, pieces: without('added') };
    marked[index + 1] = { ...added, pieces: without('removed') };
  });
  return marked;
}
