import { Lexer, Tokenizer, type MarkedOptions, type Token, type Tokens } from 'marked';

/** Below this length even quadratic work is quick, and the lexer keeps its fast paths. */
const SHORT = 2000;
const MAX_INLINE_DEPTH = 16;
const MAX_UNCLOSED = 64;
const MAX_COLUMNS = 128;

/** Takes as plain text what would cost quadratic time. */
class BoundedTokenizer extends Tokenizer {
  /** How many marks in this block opened emphasis that was never closed. */
  unclosed = 0;

  override emStrong(
    source: string,
    masked: string,
    before = '',
  ): ReturnType<Tokenizer['emStrong']> {
    const opens = /^(?:\*+[^\s*]|_+[^\s_])/.test(source) && !/^\w_/.test(before + source[0]);
    return this.search(source, opens, () => super.emStrong(source, masked, before));
  }

  override del(source: string, masked: string, before = ''): Tokens.Del | undefined {
    return this.search(source, /^~~?[^\s~]/.test(source), () => super.del(source, masked, before));
  }

  /** Short rows are padded to the header's width, so a wide header multiplies the text. */
  override table(source: string): Tokens.Table | undefined {
    const header = source.slice(0, source.indexOf('\n'));
    const tooWide = source.length > SHORT && header.split('|').length > MAX_COLUMNS;
    return tooWide ? undefined : super.table(source);
  }

  /** A search for a closing mark that fails has read the whole rest of the block. */
  private search<T>(source: string, opens: boolean, find: () => T | undefined): T | undefined {
    if (this.unclosed > MAX_UNCLOSED && source.length > SHORT) return undefined;
    const token = find();
    if (opens && !token) this.unclosed++;
    return token;
  }
}

/** A GFM lexer whose time stays in proportion to hostile input. */
export class BoundedLexer extends Lexer {
  private depth = 0;

  constructor(length: number, extensions: MarkedOptions['extensions']) {
    super({ gfm: true, extensions, tokenizer: length > SHORT ? new BoundedTokenizer() : null });
  }

  /** Each level of nested emphasis or links reads its content again, so the levels are limited. */
  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (this.depth === MAX_INLINE_DEPTH) return [{ type: 'text', raw: source, text: source }];
    if (this.depth === 0) {
      this.state.inLink = this.state.inRawBlock = false;
      if (this.tokenizer instanceof BoundedTokenizer) this.tokenizer.unclosed = 0;
    }
    this.depth++;
    super.inlineTokens(source, tokens);
    this.depth--;
    return tokens;
  }
}
