import { Allow, parse } from 'partial-json';
import type { ChunkMetadata } from '../wire/graph-events';
import type { WireMessage, WireToolCallChunk } from '../wire/messages';
import type { Call, Calls } from './calls';
import { reasoningOf, textOf } from '../content/message';
import type { Translation } from './translation';

/** Past this length a brief is no longer parsed on every chunk. It shows whole once it is stored. */
const MAX_LIVE_BRIEF_LENGTH = 8192;

interface CallDraft extends Call {
  readonly index: number | null | undefined;
  /** The arguments so far, kept for a dispatch only. */
  json: string;
  length: number;
}

/** A message that has streamed and is not stored yet. */
export interface Draft {
  readonly id: string;
  readonly node: string | undefined;
  readonly task: string | undefined;
  readonly calls: CallDraft[];
  text: number;
  reasoning: number;
}

function parseArgs(json: string, allow: number): Readonly<Record<string, unknown>> {
  try {
    return { ...parse(json, allow) };
  } catch {
    return {};
  }
}

/** Turns the chunks of one transcript into deltas. */
export class Drafts {
  private readonly byId = new Map<string, Draft>();
  /** Those of the last run that were left on the page. */
  private cutShort: Draft[] = [];

  constructor(
    private readonly subagentId: string | undefined,
    private readonly calls: Calls,
    private readonly translation: Translation,
  ) {}

  get isEmpty(): boolean {
    return this.byId.size === 0;
  }

  add(chunk: WireMessage, metadata: ChunkMetadata = {}): void {
    const task = metadata.langgraph_checkpoint_ns;
    const id = chunk.id || `draft:${task}`;
    let draft = this.byId.get(id);
    if (!draft) {
      draft = { id, task, node: metadata.langgraph_node, calls: [], text: 0, reasoning: 0 };
      this.byId.set(id, draft);
    }
    this.append(draft, 'reasoning', reasoningOf(chunk));
    this.append(draft, 'text', textOf(chunk));
    for (const piece of chunk.tool_call_chunks ?? []) this.appendArgs(draft, piece);
  }

  /**
   * Takes the draft that a stored message grew from: the one with its id, or else the latest from
   * the node that wrote it.
   */
  take(id: string, node?: string): Draft | undefined {
    if (this.byId.size === 0) return undefined;
    const drafts = [...this.byId.values()];
    const draft =
      this.byId.get(id) ?? (node ? drafts.findLast((each) => each.node === node) : undefined);
    if (!draft) return undefined;
    this.byId.delete(draft.id);
    return draft;
  }

  /** Removes the drafts that nothing stored, of one task or of all. */
  discard(task?: string): void {
    for (const draft of this.byId.values()) {
      if (task === undefined || draft.task === task) this.remove(draft);
    }
  }

  remove({ id }: Draft): void {
    this.byId.delete(id);
    this.translation.emit({ type: 'message-removed', subagentId: this.subagentId, messageId: id });
  }

  /** Gets ready for the same chunks to come again from the start. */
  rewind(): void {
    for (const draft of this.byId.values()) {
      draft.text = draft.reasoning = 0;
      for (const call of draft.calls) Object.assign(call, { json: '', length: 0 });
    }
  }

  /** Leaves the drafts on the page as they stand. */
  release(): void {
    this.cutShort.push(...this.byId.values());
    this.byId.clear();
  }

  forgetCutShort(removes: boolean): void {
    if (removes) this.cutShort.forEach((draft) => this.remove(draft));
    this.cutShort = [];
  }

  private append(draft: Draft, type: 'text' | 'reasoning', delta: string): void {
    if (!delta) return;
    const { subagentId } = this;
    this.translation.emit({ type, subagentId, messageId: draft.id, offset: draft[type], delta });
    draft[type] += delta.length;
  }

  private appendArgs(draft: Draft, { id, index, name, args }: WireToolCallChunk): void {
    // A new id is a new call, whatever its index. A chunk with no id continues the one before it.
    let call = id
      ? draft.calls.find((each) => each.id === id)
      : draft.calls.findLast((each) => (index ?? each.index) === each.index);
    if (!call) {
      if (!id || !name) return;
      call = { id, name, index, messageId: draft.id, json: '', length: 0 };
      draft.calls.push(call);
    }

    const delta = args ?? '';
    if (this.translation.tools.has(call.name)) return this.appendBrief(call, delta);
    this.translation.emit({
      type: 'tool-args',
      subagentId: this.subagentId,
      messageId: draft.id,
      toolCallId: call.id,
      name: call.name,
      offset: call.length,
      delta,
    });
    call.length += delta.length;
  }

  /** Shows nothing until the subagent's name is whole, so that a tool row never turns into a card. */
  private appendBrief(call: CallDraft, delta: string): void {
    if (call.json.length > MAX_LIVE_BRIEF_LENGTH) return;
    call.json += delta;
    const { tools } = this.translation;
    const named = call.card ?? tools.read(call.name, parseArgs(call.json, Allow.COLLECTION));
    const brief = named && tools.read(call.name, parseArgs(call.json, Allow.ALL));
    if (brief) this.calls.dispatch(call, brief.name).update({ description: brief.description });
  }
}
