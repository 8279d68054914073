import type { Lexer, Token } from 'marked';

/** A `<details>` element, with markdown inside. */
export interface DetailsToken {
  readonly type: 'details';
  readonly raw: string;
  /** The source before the content. */
  readonly head: string;
  readonly summary: Token[];
  readonly tokens: Token[];
}

const HEAD =
  /^ {0,3}<details(?:\s[^<>]{0,200})?>(?:\s*<summary(?:\s[^<>]{0,200})?>([^]{0,1000}?)(?:<\/summary>|$))?/i;
/** Code is matched too, so that the tags in it are passed over. */
const TAG_OR_CODE =
  /^ *(`{3,}|~{3,}(?!~))[^`\n]*\n[^]*?(?:^ *\1|(?![^]))|`[^`\n]*`|<(\/?)details(?:\s[^<>]{0,200})?>/gim;

/** Reads `<details>` up to its closing tag. Like a fence, it takes all the rest if it has none. */
export function details(source: string, lexer: Lexer): DetailsToken | undefined {
  const [head, summary = ''] = HEAD.exec(source) ?? [];
  if (!head) return undefined;
  const { content, closer } = readContent(source.slice(head.length));
  return {
    type: 'details',
    raw: head + content + closer,
    head,
    summary: lexer.inline(summary.trim()),
    tokens: lexer.blockTokens(withoutIndent(content), []),
  };
}

function readContent(source: string): { content: string; closer: string } {
  let depth = 1;
  for (const { 0: closer, 2: slash, index } of source.matchAll(TAG_OR_CODE)) {
    if (slash !== undefined) depth += slash ? -1 : 1;
    if (!depth) return { content: source.slice(0, index), closer };
  }
  return { content: source, closer: '' };
}

/** HTML is often indented, which markdown would take for code. */
function withoutIndent(content: string): string {
  const indent = /^( *)\S/m.exec(content)?.[1]?.length;
  return indent ? content.replace(new RegExp(`^ {1,${indent}}`, 'gm'), '') : content;
}
