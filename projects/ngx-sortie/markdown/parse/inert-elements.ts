import type { Token } from 'marked';

/** An HTML element that only styles its text. Its attributes are dropped. */
export interface ElementToken {
  readonly type: 'element';
  readonly raw: string;
  readonly tag: string;
  readonly tokens: Token[];
}

/** Matches the opening or closing tag of an inert element. Its groups are the slash and the name. */
export const INERT_TAG =
  /<(\/?)(br|sub|sup|kbd|b|strong|i|em|u|ins|s|del|mark|small|code)(?:\s[^<>]{0,200}|\/)?>/i;

const LEADING_TAG = new RegExp(`^ {0,3}${INERT_TAG.source}`, 'i');
const MAX_DEPTH = 8;

/** Whether `source` starts with an inert tag, and so with prose and not with a block of HTML. */
export function startsInertTag(source: string): boolean {
  return LEADING_TAG.test(source);
}

/** Makes elements of the inert tags that pair up among `tokens`. Other tags stay as source. */
export function withInertElements(tokens: readonly Token[]): Token[] {
  const result: Token[] = [];
  const open: { tag: string; index: number }[] = [];
  for (const token of tokens) {
    const [, slash, name] = (token.type === 'html' && LEADING_TAG.exec(token.raw)) || [];
    const tag = name?.toLowerCase();
    const opener = slash ? open.findLast((entry) => entry.tag === tag) : undefined;
    result.push(tag === 'br' ? { type: 'br', raw: token.raw } : token);
    if (opener) {
      open.length = open.indexOf(opener);
      const parts = result.splice(opener.index);
      const raw = parts.map((part) => part.raw).join('');
      result.push({ type: 'element', raw, tag, tokens: parts.slice(1, -1) });
    } else if (tag && tag !== 'br' && !slash && open.length < MAX_DEPTH) {
      open.push({ tag, index: result.length - 1 });
    }
  }
  return result;
}
