import type { Lexer, Token, Tokens } from 'marked';

/** A note. It is also the definition of the link label `^label`, for which its marks wait. */
export interface FootnoteToken extends Omit<Tokens.Def, 'type'> {
  readonly type: 'footnote';
  readonly label: string;
  readonly tokens: Token[];
}

/** A reference to a note. */
export interface FootnoteMarkToken {
  readonly type: 'footnote-mark';
  readonly raw: string;
  readonly label: string;
  /** The start of the note's text, once that has arrived. */
  readonly preview?: string;
}

const LABEL = /^ {0,3}\[\^([^\s[\]]{1,40})\]:[ \t]*/;
/** The rest of the first line, and the indented lines after it. */
const BODY = /^.*(?:\n(?:[ \t]*\n)*(?: {2}|\t).*)*/;
// With an address after it, the mark is a link to a source.
const MARK = /^\[\^([^\s[\]]{1,40})\](?!\()/;
const PREVIEW_LENGTH = 300;

/** Whether `source` starts with a note. */
export function startsFootnote(source: string): boolean {
  return LABEL.test(source);
}

/** Reads `[^label]: text`. */
export function footnote(source: string, lexer: Lexer): FootnoteToken | undefined {
  const [head, label] = LABEL.exec(source) ?? [];
  if (!head || !label) return undefined;
  const body = BODY.exec(source.slice(head.length))?.[0] ?? '';
  const text = body.replace(/\n(?: {1,4}|\t)/g, '\n');
  const tag = tagOf(label);
  const definition = { href: '', title: text.slice(0, PREVIEW_LENGTH) };
  lexer.tokens.links[tag] ??= definition;
  const tokens = lexer.blockTokens(text, []);
  return { type: 'footnote', raw: head + body, label, tag, ...definition, tokens };
}

/** Reads `[^label]`. One such as `[^a-z]` is text, unless a note has that label. */
export function footnoteMark(source: string, lexer: Lexer): FootnoteMarkToken | undefined {
  const [raw, label] = MARK.exec(source) ?? [];
  if (!raw || !label) return undefined;
  const preview = lexer.tokens.links[tagOf(label)]?.title ?? undefined;
  const isMark = preview !== undefined || /^[1-9]\d*$/.test(label);
  return isMark ? { type: 'footnote-mark', raw, label, preview } : undefined;
}

function tagOf(label: string): string {
  return `^${label.toLowerCase()}`;
}
