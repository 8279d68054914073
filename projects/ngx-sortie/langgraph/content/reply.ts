import type { PartData, ToolResultData } from 'ngx-sortie';
import type { WireBlock } from '../wire/messages';
import { reasoningIn } from './blocks';
import { citationsIn, notesIn, type Span } from './citations';
import { mediaIn } from './media';
import { parseArgs, plainArgs, readServerTool, type ServerToolNews } from './server-tools';
import { ThinkTags, type Passage } from './think-tags';

/** A text or reasoning part as far as it is written. */
export interface WrittenText {
  readonly type: Passage['type'];
  /** Its place among the reply's parts, from 1. */
  readonly number: number;
  text: string;
  /** By block, for citations. */
  readonly spans: Map<string, Span>;
}

/** A tool call as far as it is written. */
export interface WrittenCall {
  readonly type: 'call';
  readonly id: string;
  readonly name: string;
  /** Whether the provider runs it, and not the graph. */
  readonly isServerSide: boolean;
  json: string;
  outcome?: ToolResultData;
}

/** Is told of each change to a reply, after it is made. */
export interface ReplyListener {
  text(part: WrittenText, delta: string): void;
  args(call: WrittenCall, delta: string): void;
  result(call: WrittenCall, outcome: ToolResultData): void;
}

type WholePart = Exclude<PartData, { type: 'text' | 'reasoning' }>;

const REASONING = /^(reasoning|reasoning_content|thinking)$/;
/** Blocks that repeat an entry of `tool_calls`, and so only say where that call stands. */
const GRAPH_CALL = /^(tool_use|(invalid_|custom_)?tool_call(_chunk)?|function_call|functionCall)$/;

/** Builds the parts of a model's reply from its blocks, whether they come in pieces or whole. */
export class Reply {
  private readonly written: (WrittenText | WrittenCall | WholePart)[] = [];
  private readonly thinkTags = new ThinkTags();
  /** By id. The JS client for OpenAI gives some blocks in two forms. */
  private readonly finished = new Set<string>();
  private serverCall: WrittenCall | undefined;
  /** Where the pieces of the latest server-side call's arguments come. */
  private serverCallPlace: string | undefined;
  private lastBlock: WireBlock | undefined;
  private section = '';
  private breaksParagraph = false;

  /** @param placeCall Finds the part for the graph's own call that a block stands for. */
  constructor(
    private readonly listener?: ReplyListener,
    private readonly placeCall?: (block: WireBlock) => WholePart | undefined,
  ) {}

  /** The calls that streamed, and those that the provider runs. */
  get calls(): WrittenCall[] {
    return this.written.filter((part) => part.type === 'call');
  }

  /** Takes the blocks of a chunk, or of a whole message. */
  read(blocks: readonly WireBlock[]): void {
    blocks.forEach((block, position) => this.readBlock(block, `${block.index ?? position}`));
  }

  /** Starts a call after all that has been written. */
  addCall(id: string, name: string, isServerSide: boolean): WrittenCall {
    return this.add({ type: 'call', id, name, isServerSide, json: '' });
  }

  /** The parts so far. Reading them changes nothing. */
  toParts(): PartData[] {
    const parts = this.written.map(toPart);
    const { held } = this.thinkTags;
    const last = parts.at(-1);
    if (!held.text.trim()) return parts;
    if (last?.type !== held.type) return [...parts, held];
    return parts.with(-1, { ...last, text: last.text + held.text });
  }

  private readBlock(block: WireBlock, place: string): void {
    const { type } = block;
    if (type === 'text' || type === 'refusal') return this.readText(block, place);
    if (REASONING.test(type)) return this.readReasoning(block, place);
    if (type === 'non_standard' && isBlock(block.value)) return this.readBlock(block.value, place);
    if (type === 'input_json_delta') {
      const args = block.partial_json ?? block.input;
      return place === this.serverCallPlace ? this.readServerTool({ args }, place) : undefined;
    }
    if (GRAPH_CALL.test(type)) {
      const call = this.placeCall?.(block);
      if (call) this.add(call);
      return;
    }
    // Encrypted reasoning has nothing that a person could read.
    if (type === 'redacted_thinking' || (block.id && this.finished.has(block.id))) return;

    const news = readServerTool(block);
    if (news && (news.name || this.callOf(news))) return this.readServerTool(news, place);
    const media = mediaIn(block);
    this.add(
      media ? { type: 'media', ...media } : { type: 'block', name: `${type}`, value: block },
    );
    if (block.id) this.finished.add(block.id);
  }

  private readText(block: WireBlock, place: string): void {
    this.breaksParagraph ||= areSeparate(this.lastBlock, block);
    this.lastBlock = block;
    const text = block.text ?? block.refusal;
    for (const passage of this.thinkTags.read(typeof text === 'string' ? text : '')) {
      this.append(passage, place);
    }
    // A citation can come before the words that it is for, or after them.
    const notes = notesIn(block);
    if (notes.length > 0) spanOf(this.textPart('text'), place).notes.push(...notes);
  }

  private readReasoning(block: WireBlock, place: string): void {
    for (const { text, section } of reasoningIn(block, place)) {
      if (!text) continue;
      this.breaksParagraph ||= section !== this.section;
      this.section = section;
      this.append({ type: 'reasoning', text }, place);
    }
  }

  private append({ type, text }: Passage, place: string): void {
    if (!text) return;
    const part = this.textPart(type);
    const gap = this.breaksParagraph && part.text && !part.text.endsWith('\n\n') ? '\n\n' : '';
    this.breaksParagraph = false;
    part.text += gap;
    const span = spanOf(part, place);
    part.text += text;
    span.end = part.text.length;
    this.listener?.text(part, gap + text);
  }

  /** Text goes on in the last part if that is of its type, and otherwise starts a new one. */
  private textPart(type: Passage['type']): WrittenText {
    const last = this.written.at(-1);
    if (last?.type === type) return last;
    const part: WrittenText = { type, number: this.written.length + 1, text: '', spans: new Map() };
    this.written.push(part);
    return part;
  }

  private add<T extends WrittenCall | WholePart>(part: T): T {
    const held = this.thinkTags.flush();
    if (held.text.trim()) this.append(held, '');
    this.written.push(part);
    return part;
  }

  private callOf({ id, name }: ServerToolNews): WrittenCall | undefined {
    if (id) return this.calls.findLast((call) => call.id === id);
    return name ? undefined : this.serverCall;
  }

  private readServerTool(news: ServerToolNews, place: string): void {
    const { id = `server:${this.written.length}`, name = '', args, outcome } = news;
    const known = this.callOf(news);
    const call = (this.serverCall = known ?? this.addCall(id, name, true));
    if (!known) this.serverCallPlace = place;

    // Anthropic starts a streamed call with empty arguments, and then sends the real ones.
    const whole = call.json ? '' : JSON.stringify(plainArgs(call.name, args ?? {}));
    const delta = typeof args === 'string' ? args : whole === '{}' ? '' : whole;
    call.json += delta;
    this.listener?.args(call, delta);
    if (!outcome) return;
    call.outcome = outcome;
    this.finished.add(call.id);
    this.listener?.result(call, outcome);
  }
}

function isBlock(value: unknown): value is WireBlock {
  return typeof value === 'object' && value !== null && 'type' in value;
}

/**
 * Whether two text blocks in a row are separate paragraphs. Most are not, since Anthropic starts a
 * block for each cited claim. OpenAI's items have ids, and a dropped block leaves a gap in indexes.
 */
function areSeparate(before: WireBlock | undefined, after: WireBlock): boolean {
  if (!before) return false;
  if (before.type !== after.type || Number(after.index) - Number(before.index) > 1) return true;
  return !!before.id && (before.index ?? before.id) !== (after.index ?? after.id);
}

function spanOf({ spans, text }: WrittenText, place: string): Span {
  const span = spans.get(place) ?? { start: text.length, end: text.length, notes: [] };
  spans.set(place, span);
  return span;
}

function toPart(part: WrittenText | WrittenCall | WholePart): PartData {
  if (part.type === 'call') {
    const { id, name, json, outcome } = part;
    return { type: 'tool-call', id, name, args: parseArgs(json) ?? {}, outcome };
  }
  if (!('spans' in part)) return part;
  const { type, text, spans } = part;
  const citations = [...spans.values()].flatMap((span) => citationsIn(span, text));
  return citations.length > 0 ? { type: 'text', text, citations } : { type, text };
}
