import type { Token } from 'marked';

const RUN_LENGTH = 1000;
/** Before a word, or inside text that has no spaces. */
const SEAM = /(?<=\s|\p{Ideographic}|[a-z\d]{40})[\p{L}\d]/giu;

/** Splits inline tokens into runs of about equal source length, at seams in unmarked text. */
export function splitRuns(tokens: readonly Token[]): Token[][] {
  let run: Token[] = [];
  let room = RUN_LENGTH;
  const runs = [run];
  const startRun = (): void => {
    runs.push((run = []));
    room = RUN_LENGTH;
  };
  for (let token of tokens) {
    if (room <= 0 && token.type !== 'text' && /\s$/.test(run.at(-1)?.raw ?? '')) startRun();
    while (token.type === 'text' && token.raw.length > room) {
      SEAM.lastIndex = Math.max(room, 0);
      const seam = SEAM.exec(token.raw)?.index;
      if (seam === undefined) break;
      run.push({ ...token, raw: token.raw.slice(0, seam) });
      token = { ...token, raw: token.raw.slice(seam) };
      startRun();
    }
    run.push(token);
    room -= token.raw.length;
  }
  return runs;
}
