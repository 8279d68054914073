import type { AgentEvent } from 'ngx-sortie';
import { Allow, parse } from 'partial-json';
import { ChunkReader } from '../content/chunk-reader';
import { textOf } from '../content/message';
import { kindOf, type WireMessage } from '../wire/messages';
import type { Call, Calls } from './calls';
import type { Cards } from './cards';
import type { Context } from './context';

/** Past this length a brief is no longer parsed on every chunk. It shows whole once it is stored. */
const MAX_LIVE_BRIEF_LENGTH = 8192;

const STARTS_AS_JSON = /^\s*(\{|\[\s*[{"[]|```json)/;
const MAY_START_AS_JSON = /^\s*(\[\s*|`{1,3}|```j(so?)?)?$/;

/**
 * How a reply shows while it streams. An `unsure` one has not yet said enough to tell prose from
 * JSON. A `held` one may turn out to be the answer, and a `hidden` one is middleware's own.
 */
export type Showing = 'unsure' | 'shown' | 'held' | 'hidden';

/** Where a reply comes from. */
export interface Speaker {
  readonly node: string;
  readonly task: string;
  /** Whether it is the model node of one of LangChain's agents. */
  readonly isAgent: boolean;
}

/** A model's reply that has streamed and is not stored yet. */
export interface Reply extends Speaker {
  readonly id: string;
  readonly calls: (Call & { json: string })[];
  reader: ChunkReader;
  showing: Showing;
  /** The text so far and its events, while it is `unsure`. */
  opening: { text: string; events: AgentEvent[] };
  /** The message, if it came in one piece with its calls. */
  whole?: WireMessage;
}

/** The reply as far as it has come. */
export function messageOf(reply: Reply): WireMessage {
  return reply.whole ?? reply.reader.toWireMessage();
}

/** The replies that are being written in one transcript. */
export class Replies {
  private readonly byId = new Map<string, Reply>();

  constructor(
    private readonly subagentId: string | undefined,
    private readonly context: Context,
    private readonly cards: Cards,
    private readonly calls: Calls,
  ) {}

  get all(): Reply[] {
    return [...this.byId.values()];
  }

  get(id: string): Reply | undefined {
    return this.byId.get(id);
  }

  /** Starts a reply, unless this is an earlier one of its task that comes again under a new id. */
  start(id: string, chunk: WireMessage, speaker: Speaker, showing: Showing): Reply | undefined {
    if (this.all.some((each) => each.task === speaker.task && isSame(each, chunk))) {
      return undefined;
    }
    const opening = { text: '', events: [] };
    const reader = this.createReader(id);
    const reply: Reply = { ...speaker, id, calls: [], reader, showing, opening };
    this.byId.set(id, reply);
    if (showing === 'held') this.hold(reply);
    return reply;
  }

  add(reply: Reply, chunk: WireMessage): void {
    if (chunk.tool_calls?.length && !chunk.tool_call_chunks?.length) reply.whole = chunk;
    for (const event of reply.reader.read(chunk)) {
      if (reply.showing === 'held' || reply.showing === 'hidden') continue;
      if (event.type === 'text' && reply.showing === 'unsure') this.decide(reply, event);
      else if (event.type === 'tool-args' && this.context.tools.has(event.name)) {
        this.addBrief(reply, event);
      } else this.context.emit(event);
    }
  }

  /** Takes out the reply that a whole message grew from, which can have had another id. */
  take(message: WireMessage): Reply | undefined {
    const reply = this.find(message);
    if (reply) this.forget(reply);
    return reply;
  }

  /** The replies of these tasks that none of these messages grew from. */
  leftOver(tasks: readonly string[], messages: readonly WireMessage[]): Reply[] {
    const ended = this.all.filter(({ task }) => tasks.includes(task));
    const stored = new Set(ended.length > 0 ? messages.map((each) => this.find(each)) : []);
    return ended.filter((reply) => !stored.has(reply));
  }

  /** Leaves a reply on the page as it stands. */
  forget({ id }: Reply): void {
    this.byId.delete(id);
  }

  remove(reply: Reply): void {
    this.forget(reply);
    const { subagentId } = this;
    this.context.emit({ type: 'message-removed', subagentId, messageId: reply.id });
  }

  /** Gets ready for the same chunks to come again from the start. */
  rewind(): void {
    for (const reply of this.all) {
      reply.reader = this.createReader(reply.id);
      reply.opening = { text: '', events: [] };
      for (const call of reply.calls) call.json = '';
    }
  }

  private find(message: WireMessage): Reply | undefined {
    if (this.byId.size === 0 || kindOf(message) !== 'ai') return undefined;
    return this.get(message.id ?? '') ?? this.all.findLast((each) => isSame(each, message));
  }

  private createReader(messageId: string): ChunkReader {
    return new ChunkReader({ subagentId: this.subagentId, messageId });
  }

  /** JSON is seldom the answer, so it is held until it is known to be. */
  private decide(reply: Reply, event: AgentEvent & { delta: string }): void {
    const { opening } = reply;
    opening.text += event.delta;
    opening.events.push(event);
    if (STARTS_AS_JSON.test(opening.text)) return this.hold(reply);
    if (MAY_START_AS_JSON.test(opening.text)) return;
    reply.showing = 'shown';
    for (const each of opening.events) this.context.emit(each);
  }

  private hold(reply: Reply): void {
    reply.showing = 'held';
    if (reply.isAgent) return;
    const { id, node: name } = reply;
    this.context.emit({
      type: 'draft',
      subagentId: this.subagentId,
      message: { id, role: 'assistant', parts: [{ type: 'step', name }] },
      status: 'streaming',
    });
  }

  /** Shows nothing until the subagent's name is whole, so that a tool row never turns into a card. */
  private addBrief(reply: Reply, event: Extract<AgentEvent, { type: 'tool-args' }>): void {
    const { toolCallId: id, name, delta } = event;
    let call = reply.calls.find((each) => each.id === id);
    if (!call) reply.calls.push((call = { id, name, messageId: reply.id, json: '' }));
    if (call.json.length > MAX_LIVE_BRIEF_LENGTH) return;
    call.json += delta;
    const { tools } = this.context;
    const isNamed = call.card ?? tools.read(name, parseArgs(call.json, Allow.COLLECTION));
    const brief = isNamed && tools.read(name, parseArgs(call.json, Allow.ALL));
    if (!brief) return;
    const card = this.calls.dispatch(call, brief.name, 'stream');
    this.cards.update(card, { description: brief.description });
  }
}

function isSame(reply: Reply, message: WireMessage): boolean {
  const streamed = messageOf(reply);
  const callId = message.tool_calls?.[0]?.id;
  if (callId) return streamed.tool_calls?.[0]?.id === callId;
  const text = textOf(message).trim();
  return text !== '' && text === textOf(streamed).trim();
}

function parseArgs(json: string, allow: number): Readonly<Record<string, unknown>> {
  try {
    return { ...parse(json, allow) };
  } catch {
    return {};
  }
}
