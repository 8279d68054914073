import type { Links, MarkedToken, Token } from 'marked';
import type { DetailsToken } from './parse/details-syntax';
import type { FootnoteToken } from './parse/footnote-syntax';

type BlockToken = MarkedToken | DetailsToken | FootnoteToken;

/** Link reference definitions, and the finished blocks that used a label before it had one. */
export class Definitions<Block> {
  /** The definitions in finished blocks. The first of a label wins. */
  readonly settled: Links = Object.create(null);
  private readonly waiting = new Map<string, Block[]>();
  private provisional: string[] = [];

  /** Notes that `block` would look different if one of `labels` were defined. */
  await(labels: Iterable<string>, block: Block): void {
    for (const label of labels) {
      const blocks = this.waiting.get(label) ?? [];
      blocks.push(block);
      this.waiting.set(label, blocks);
    }
  }

  /** Takes in the definitions of finished blocks. Returns the blocks that waited for them. */
  settle(tokens: readonly Token[]): Set<Block> {
    const labels = collect(tokens, this.settled);
    const blocks = this.waitingFor(labels);
    for (const label of labels) this.waiting.delete(label);
    return blocks;
  }

  /** Adds the definitions of blocks that may yet change, in place of the last such. */
  propose(tokens: readonly Token[]): { links: Links; blocks: Set<Block> } {
    const links: Links = Object.assign(Object.create(null), this.settled);
    const withdrawn = this.provisional;
    this.provisional = collect(tokens, links);
    return { links, blocks: this.waitingFor([...withdrawn, ...this.provisional]) };
  }

  private waitingFor(labels: readonly string[]): Set<Block> {
    return new Set(labels.flatMap((label) => this.waiting.get(label) ?? []));
  }
}

/** Adds the definitions among `tokens` to `links`, and returns the labels that were new. */
function collect(tokens: readonly Token[], links: Links): string[] {
  const labels: string[] = [];
  const stack = tokens.toReversed() as BlockToken[];
  for (let token; (token = stack.pop());) {
    if ((token.type === 'def' || token.type === 'footnote') && !links[token.tag]) {
      links[token.tag] = { href: token.href, title: token.title };
      labels.push(token.tag);
    }
    for (const child of innerBlocks(token).toReversed()) stack.push(child as BlockToken);
  }
  return labels;
}

function innerBlocks(token: BlockToken): Token[] {
  switch (token.type) {
    case 'list':
      return token.items;
    case 'blockquote':
    case 'list_item':
    case 'details':
    case 'footnote':
      return token.tokens;
    default:
      return [];
  }
}
