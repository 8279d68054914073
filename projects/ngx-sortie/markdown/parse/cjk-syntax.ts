import type { Lexer, Tokens } from 'marked';

const LETTER = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]`;
const PUNCTUATION = String.raw`[、。〈-】〔-〟！-／：-＠［-｀｛-･“”‘’…—]`;

const CJK = String.raw`(?:${LETTER}|[\u3000-\u303f\uff00-\uffef])`;
const SIGN = String.raw`(?![*_~])[\p{P}\p{S}]`;
const MARK = String.raw`(?:\*{1,3}|~~)`;
const HAS_CJK = new RegExp(CJK, 'u');
const SIGN_BEFORE_CLOSER = new RegExp(
  String.raw`${SIGN}(?=${MARK}${CJK})|(?=${CJK})${SIGN}(?=${MARK}[\p{L}\p{N}])`,
  'gu',
);
const OPENER_BEFORE_CJK = new RegExp(`^${MARK}${CJK}`, 'u');

// A path may be in these scripts, as in `/wiki/北京`, but a Latin word does not run on into them.
const URL_BEFORE_PROSE = new RegExp(
  String.raw`^(?:https?://|www\.)[^\s<]{1,2000}?(?=${PUNCTUATION}|(?<=[a-z,;!)]|[.:]\d{1,5})${LETTER})`,
  'u',
);

/** Reads a bare URL that a sentence follows with no space between. */
export function urlBeforeProse(source: string, lexer: Lexer): Tokens.Link | undefined {
  const url = lexer.state.inLink ? undefined : URL_BEFORE_PROSE.exec(source)?.[0];
  return url ? lexer.tokenizer.url(url) : undefined;
}

/** Hides the punctuation that would keep a mark from closing, in scripts that put no space after. */
export function maskSignsBeforeClosers(masked: string): string {
  if (!HAS_CJK.test(masked)) return masked;
  return masked.replace(SIGN_BEFORE_CLOSER, (sign) => 'a'.repeat(sign.length));
}

/** What to take as coming before the mark that starts `source`. These scripts count as a space. */
export function contextOfOpener(source: string, before: string): string {
  if (before === source[0] || source[0] === '_') return before;
  return HAS_CJK.test(before) || OPENER_BEFORE_CJK.test(source) ? ' ' : before;
}
