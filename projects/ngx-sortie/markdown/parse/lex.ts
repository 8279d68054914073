import type { Links, Token } from 'marked';
import { completeInline } from './half-written';
import { ModelLexer } from './lexer';

/** The result of lexing some whole blocks. */
export interface Lexed {
  readonly tokens: Token[];
  /** The link labels that were used, and that `known` does not define. */
  readonly wanted: ReadonlySet<string>;
}

/** Lexes blocks with the link definitions that came before them. `open` completes the last text. */
export function lex(source: string, known: Links, open = false): Lexed {
  const wanted = new Set<string>();
  const lexer = new ModelLexer(
    (part) => open && source.trimEnd().endsWith(lastLineOf(part.trimEnd())),
  );
  if (source.includes('[')) lexer.tokens.links = overlay(known, wanted);
  try {
    const tokens = lexer.blockTokens(source, []);
    const last = open ? lexer.inlineQueue.findLast(({ src }) => src) : undefined;
    if (last && isAtEnd(last.src, source)) last.src = completeInline(last.src);
    for (const { src, tokens } of lexer.inlineQueue) lexer.inlineTokens(src, tokens);
    return { tokens, wanted };
  } catch {
    // The lexer recurses, so thousands of nested markers overflow the stack.
    return { tokens: [{ type: 'source', raw: source }], wanted };
  }
}

/** Reads through to `known` without copying it, and keeps new definitions to itself. */
function overlay(known: Links, wanted: Set<string>): Links {
  // The lexer looks for references among emphasis only if it sees some key; no label is empty.
  const own: Links = Object.assign(Object.create(null), { '': { href: '' } });
  return new Proxy(own, {
    get: (_, label: string) => {
      if (!known[label]) wanted.add(label);
      return known[label] ?? own[label];
    },
    getOwnPropertyDescriptor: (_, label) =>
      Object.getOwnPropertyDescriptor(label in known ? known : own, label),
  });
}

function isAtEnd(text: string, source: string): boolean {
  return !source.endsWith('\n\n') && source.trimEnd().endsWith(lastLineOf(text));
}

function lastLineOf(text: string): string {
  return text.slice(text.lastIndexOf('\n') + 1).trim();
}
