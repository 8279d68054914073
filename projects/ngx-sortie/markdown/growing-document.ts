import type { Links, Token } from 'marked';
import { Definitions } from './definitions';
import { abridgements } from './parse/abridge';
import { withoutUndecidedLine } from './parse/half-written';
import { lex, type Lexed } from './parse/lex';
import { settledBlocks, type Extent } from './parse/settled';
import { isVisible, renderBlocks } from './render/blocks';
import type { RenderContext } from './render/context';
import { GROUP_SIZE, h, inGroups, type ViewElement } from './render/nodes';
import { findOmission } from './render/omission';
import { Patcher } from './render/patcher';

/** Finished blocks. They keep offsets, since a slice would keep each version of the text alive. */
interface Finished {
  readonly start: number;
  readonly end: number;
  readonly elements: readonly ChildNode[];
}

/** How much the tail grows between attempts to abridge it. */
const ABRIDGE_STEP = 400;
/** A tail this heavy has resisted abridging. It is lexed again only once it has grown by 1/32. */
const HEAVY_TAIL = 16_000;
/** A character that may open some syntax costs about as much as this many others. */
const MARK_WEIGHT = 12;

/**
 * Renders a text that only grows. Finished blocks are frozen and forgotten, and an update lexes
 * just the tail after them. A long block is abridged: its middle is frozen and cut from the tail,
 * and it is lexed whole once more when it ends, so that the result never depends on the splits.
 */
export class GrowingDocument {
  private readonly patcher = new Patcher();
  private readonly definitions = new Definitions<Finished>();
  private text = '';
  private tail = '';
  private tailStart = 0;
  private finishedCount = 0;
  private lexedLength = 0;
  private weight = 0;
  private abridgeAt = ABRIDGE_STEP;

  constructor(
    private readonly root: Element,
    private readonly context: RenderContext,
  ) {}

  /** Shows `text`, which must start with the last text. */
  update(text: string, streaming: boolean): void {
    const appended = this.text !== '';
    this.tail += text.slice(this.text.length);
    this.text = text;
    const { length } = this.tail;
    if (streaming && this.weight > HEAVY_TAIL && length - this.lexedLength < length / 32) return;
    if (!streaming) this.restoreTail();

    let { source, lexed, settled } = this.lexTail(streaming);
    if (settled.count && this.restoreTail()) ({ source, lexed, settled } = this.lexTail(streaming));
    const groups = this.describe(lexed.tokens);
    this.patcher.patch(this.root, groups);

    // Most texts that arrive whole never change, and need none of the bookkeeping.
    if (!streaming && !appended) return;
    if (settled.count) this.finish(lexed, settled);
    else if (streaming && this.tail.length > this.abridgeAt) this.abridge(source, lexed, groups);
    this.lexedLength = this.tail.length;
    this.weight = weigh(this.tail, lexed.tokens);
    if (!streaming) {
      const { links, blocks } = this.definitions.propose(lexed.tokens.slice(settled.count));
      this.relink(blocks, links);
    }
  }

  private lexTail(streaming: boolean): { source: string; lexed: Lexed; settled: Extent } {
    const source = streaming ? withoutUndecidedLine(this.tail) : this.tail;
    const lexed = lex(source, this.definitions.settled, streaming);
    return { source, lexed, settled: settledBlocks(source, lexed.tokens) };
  }

  private describe(tokens: Token[]): ViewElement[] {
    const blocks = renderBlocks(tokens, this.context);
    return inGroups(blocks, this.finishedCount % GROUP_SIZE).map((group) =>
      h('div', { class: 'md-blocks' }, group),
    );
  }

  private finish({ tokens, wanted }: Lexed, { count, length }: Extent): void {
    const finished = tokens.slice(0, count);
    const elements: ChildNode[] = [];
    for (const group of inGroups(finished.filter(isVisible), this.finishedCount % GROUP_SIZE)) {
      elements.push(
        ...this.patcher.freeze(this.root, { path: [0], index: 0, count: group.length }),
      );
      this.finishedCount += group.length;
      if (this.finishedCount % GROUP_SIZE === 0) {
        this.patcher.freeze(this.root, { path: [], index: 0, count: 1 });
      }
    }
    const start = this.tailStart;
    this.tailStart += length;
    this.tail = this.tail.slice(length);
    this.abridgeAt = ABRIDGE_STEP;
    this.relink(this.definitions.settle(finished), this.definitions.settled);
    const undefinedLabels = [...wanted].filter((label) => !this.definitions.settled[label]);
    this.definitions.await(undefinedLabels, { start, end: this.tailStart, elements });
  }

  private relink(stale: Iterable<Finished>, links: Links): void {
    for (const { start, end, elements } of stale) {
      const blocks = renderBlocks(lex(this.text.slice(start, end), links).tokens, this.context);
      elements.forEach((element, index) => this.patcher.patchNode(element, blocks[index] ?? ''));
    }
  }

  /** Takes the first shorter tail that renders the same but for one run of nodes. */
  private abridge(source: string, { tokens }: Lexed, groups: ViewElement[]): void {
    for (const shorter of abridgements(source, tokens)) {
      if (shorter.length >= source.length) continue;
      const abridged = this.describe(lex(shorter, this.definitions.settled, true).tokens);
      const omission = findOmission(groups, abridged);
      if (!omission || omission.path.length < 2) continue;
      this.patcher.freeze(this.root, omission);
      this.tail = shorter + this.tail.slice(source.length);
      break;
    }
    this.abridgeAt = this.tail.length + ABRIDGE_STEP;
  }

  /** Puts back what was cut from the tail. Returns whether anything was. */
  private restoreTail(): boolean {
    if (this.tailStart + this.tail.length === this.text.length) return false;
    this.tail = this.text.slice(this.tailStart);
    this.patcher.thaw(this.root, 2);
    return true;
  }
}

/** Estimates the cost of lexing `tail`, which ends with `tokens`. Marks in code cost nothing. */
function weigh(tail: string, tokens: readonly Token[]): number {
  const marks = tokens.at(-1)?.type === 'code' ? 0 : (tail.match(/[*_~$[<`\\]/g)?.length ?? 0);
  return tail.length + marks * MARK_WEIGHT;
}
