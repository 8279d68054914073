import { startsFootnote } from './footnote-syntax';
import { startsTallFormula } from './math-syntax';
import { Stops } from './stops';

/** Where formulas and footnotes start. They end the block before them with no blank line. */
export interface Interruptions {
  /** All of them, which end prose. */
  readonly anywhere: Stops;
  /** Those with no indent, which also end lists, quotes and tables. */
  readonly atMargin: Stops;
}

/** A footnote's label, or the first opener of a formula on a line, unless code comes before it. */
const CANDIDATE = /^(?:( {0,3})(?=\[\^)|([^`\n]*?)(?=\$\$|\\\[))/gm;

/** Finds the interruptions in some blocks. `isOpen` means that more text may follow them. */
export function findInterruptions(source: string, isOpen: boolean): Interruptions {
  const anywhere: number[] = [];
  const atMargin: number[] = [];
  const candidates = /\[\^|\$\$|\\\[/.test(source) ? source.matchAll(CANDIDATE) : [];
  for (const { 0: lead, index } of candidates) {
    const rest = source.slice(index + lead.length);
    const startsLine = !lead.trim();
    if (!startsFootnote(rest) && !startsTallFormula(rest, startsLine, isOpen)) continue;
    anywhere.push(startsLine ? index : index + lead.length);
    if (!lead) atMargin.push(index);
  }
  return { anywhere: new Stops(source, anywhere), atMargin: new Stops(source, atMargin) };
}
