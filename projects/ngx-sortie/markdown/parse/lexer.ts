import { Hooks, Lexer, type Token, type Tokens } from 'marked';
import { maskSignsBeforeClosers, urlBeforeProse } from './cjk-syntax';
import { details } from './details-syntax';
import { footnote, footnoteMark } from './footnote-syntax';
import { withInertElements } from './inert-elements';
import { findInterruptions } from './interruptions';
import { inlineMath, mathBlock, unfinishedMath } from './math-syntax';
import { Stops } from './stops';
import { ModelTokenizer } from './tokenizer';

/** Blocks that are nested deeper than this show as their source. */
const MAX_BLOCK_DEPTH = 32;
const MAX_INLINE_DEPTH = 16;
/** Each mark of a run would be tried as the start of emphasis, and each try reads the run. */
const LONG_RUN = /^(?:\*{16,}|_{16,}|~{16,})/;

/** A lexer for the markdown that models write, whose time stays in proportion to hostile input. */
export class ModelLexer extends Lexer {
  declare tokenizer: ModelTokenizer;
  private blockDepth = 0;
  private inlineDepth = 0;
  private dollars = new Stops('', []);

  /** `isOpen` tells whether more text may yet follow some part of the source. */
  constructor(private readonly isOpen: (part: string) => boolean) {
    super({ gfm: true, tokenizer: new ModelTokenizer() });
    this.options.hooks = Object.assign(new Hooks(), { emStrongMask: maskSignsBeforeClosers });
    this.options.extensions = {
      renderers: {},
      childTokens: {},
      block: [(source) => this.ownBlock(source)],
      inline: [(source) => this.ownInline(source)],
      // The lexer asks about the text after the character that it has just taken.
      startInline: [(rest) => (rest[0] === '$' ? 0 : this.dollars.next(rest))],
    };
  }

  override blockTokens<T extends Token[]>(source: string, tokens?: T, continues?: boolean): T {
    const outer = this.tokenizer.interruptions;
    this.tokenizer.interruptions = findInterruptions(source, this.isOpen(source));
    this.blockDepth++;
    const result = super.blockTokens(source, tokens, continues);
    this.blockDepth--;
    this.tokenizer.interruptions = outer;
    return result as T;
  }

  /** Each level of nested emphasis or links reads its content again, so the levels are limited. */
  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (this.inlineDepth === MAX_INLINE_DEPTH) return [{ type: 'text', raw: source, text: source }];
    if (this.inlineDepth === 0) {
      this.state.inLink = this.state.inRawBlock = false;
      this.tokenizer.unclosed = 0;
    }
    const outer = this.dollars;
    this.dollars = new Stops(
      source,
      Array.from(source.matchAll(/\$/g), ({ index }) => index),
    );
    this.inlineDepth++;
    for (const token of withInertElements(super.inlineTokens(source))) tokens.push(token);
    this.inlineDepth--;
    this.dollars = outer;
    return tokens;
  }

  private ownBlock(source: string): Tokens.Generic | undefined {
    if (this.blockDepth > MAX_BLOCK_DEPTH) return { type: 'source', raw: source };
    const token = mathBlock(source) ?? footnote(source, this) ?? details(source, this);
    if (token) return token;
    const hidden = unfinishedMath(source);
    return hidden && this.isOpen(source) ? hidden : undefined;
  }

  private ownInline(source: string): Tokens.Generic | undefined {
    const run = LONG_RUN.exec(source)?.[0];
    if (run) return { type: 'text', raw: run, text: run };
    return inlineMath(source) ?? footnoteMark(source, this) ?? urlBeforeProse(source, this);
  }
}
