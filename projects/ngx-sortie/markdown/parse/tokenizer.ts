import { Tokenizer, type Tokens } from 'marked';
import { contextOfOpener } from './cjk-syntax';
import { startsInertTag } from './inert-elements';
import { findInterruptions } from './interruptions';
import { countCells, escapeInnerPipes, joinSurplusCells } from './table-pipes';

const MAX_UNCLOSED = 64;
const MAX_COLUMNS = 128;
const TABLE_HEAD = /^(.+)\n([-|: \t]+)(?:\n|$)/;
/** Each line of a list's item is tried as an underlined heading, so that search must be short. */
const HEADING_LINES = /^(?:.*\n?){0,8}/;

/** Reads GFM as models write it, and takes as plain text what would cost quadratic time. */
export class ModelTokenizer extends Tokenizer {
  /** Where the blocks that are being read must end. */
  interruptions = findInterruptions('', false);
  /** How many marks in this block opened emphasis that was never closed. */
  unclosed = 0;

  override emStrong(
    source: string,
    masked: string,
    before = '',
  ): ReturnType<Tokenizer['emStrong']> {
    if (source[0] !== '*' && source[0] !== '_') return undefined;
    const opens = /^(?:\*+[^\s*]|_+[^\s_])/.test(source) && !/^\w_/.test(before + source[0]);
    return this.search(opens, () =>
      super.emStrong(source, masked, contextOfOpener(source, before)),
    );
  }

  /** One tilde means "about" or a range far more often than it strikes out. */
  override del(source: string, masked: string, before = ''): Tokens.Del | undefined {
    if (!/^~~[^\s~]/.test(source) || before === '~') return undefined;
    return this.search(true, () => super.del(source, masked, contextOfOpener(source, before)));
  }

  override table(source: string): Tokens.Table | undefined {
    const [, header, delimiter] = TABLE_HEAD.exec(source) ?? [];
    if (!header || !delimiter) return undefined;
    const columns = countCells(delimiter);
    // Short rows are padded to the header's width, so a wide header multiplies the text.
    if (columns > MAX_COLUMNS) return undefined;
    const text = this.interruptions.atMargin.cut(source);
    const head = countCells(header) > columns ? escapeInnerPipes(header, columns) : header;
    const lines =
      countCells(head) === columns && this.rules.block.table.exec(text)?.[0].split('\n');
    if (!lines) return super.table(text);
    const rows = lines
      .slice(2)
      .map((row) => joinSurplusCells(escapeInnerPipes(row, columns), columns));
    const token = super.table([head, delimiter, ...rows].join('\n'));
    return token && { ...token, raw: lines.slice(0, token.raw.split('\n').length).join('\n') };
  }

  override list(source: string): Tokens.List | undefined {
    return super.list(this.interruptions.atMargin.cut(source));
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    return super.blockquote(this.interruptions.atMargin.cut(source));
  }

  override lheading(source: string): Tokens.Heading | undefined {
    return super.lheading(HEADING_LINES.exec(this.interruptions.anywhere.cut(source))?.[0] ?? '');
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    return super.paragraph(this.interruptions.anywhere.cut(source));
  }

  override text(source: string): Tokens.Text | undefined {
    return super.text(this.interruptions.anywhere.cut(source));
  }

  override html(source: string): Tokens.HTML | undefined {
    return startsInertTag(source) ? undefined : super.html(source);
  }

  /** A search for a closing mark that fails has read the whole rest of the block. */
  private search<T>(opens: boolean, find: () => T | undefined): T | undefined {
    if (this.unclosed > MAX_UNCLOSED) return undefined;
    const token = find();
    if (opens && !token) this.unclosed++;
    return token;
  }
}
