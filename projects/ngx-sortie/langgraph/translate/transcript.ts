import { dequal } from 'dequal/lite';
import type { MessageData, Usage } from 'ngx-sortie';
import { roleOf, textOf, toMessageData, usageOf } from '../content/message';
import { REMOVE_ALL } from '../wire/graph-events';
import { idAt, kindOf, type WireMessage } from '../wire/messages';
import { Calls, type Call, type CallListener, type Source } from './calls';
import type { Card, Cards } from './cards';
import type { Context } from './context';
import { Entries, type Entry } from './entries';
import { GraphState } from './graph-state';
import type { WorkNote } from './notes';
import { messageOf, Replies, type Reply } from './replies';
import { withSpeakers } from './speakers';
import { UiParts } from './ui-parts';

/** What a transcript needs to know of its place in the thread. */
export interface Surroundings extends CallListener {
  /** The id of its card. Unset for the root's. */
  readonly subagentId: string | undefined;
  /** The namespace that its work is noted under. Unset for the root's. */
  owner(): string | undefined;
  /** Whether its graph was given this message by its parent's. */
  inherits(messageId: string): boolean;
  /** The first human message of a subagent is its brief. */
  briefed(text: string): void;
  /** A card of this transcript was read from a note, with the messages that it owns. */
  restoredCard(note: WorkNote, owned: readonly WireMessage[]): void;
}

/** Keeps the store's transcript of the root or of one subagent in step with its graph's messages. */
export class Transcript {
  readonly subagentId: string | undefined;
  readonly entries = new Entries();
  readonly calls: Calls;
  readonly replies: Replies;
  readonly state: GraphState;
  readonly ui: UiParts;

  /** Messages that show elsewhere: a subagent's brief, and those that a subgraph's card owns. */
  private readonly hidden = new Set<string>();
  private idlessCount = 0;

  constructor(
    private readonly context: Context,
    cards: Cards,
    private readonly surroundings: Surroundings,
  ) {
    const { subagentId } = surroundings;
    this.subagentId = subagentId;
    this.state = new GraphState(subagentId === undefined);
    this.calls = new Calls(subagentId, context, cards, surroundings);
    this.replies = new Replies(subagentId, context, cards, this.calls);
    this.ui = new UiParts(subagentId, context, {
      isShown: (id) => this.entries.get(id)?.data !== undefined,
      latestId: () => this.entries.shown.at(-1)?.id,
    });
  }

  /** The text of its last assistant message. */
  get lastWords(): string | undefined {
    const last = this.entries.all.findLast(({ data, message }) => data && message);
    return last?.message && last.data?.role === 'assistant' ? textOf(last.message) : undefined;
  }

  /** Whether the message with this id is known whole, here or in a transcript above. */
  knows(id: string): boolean {
    return this.entries.get(id)?.message !== undefined || this.surroundings.inherits(id);
  }

  /** The call that one of its cards belongs to. */
  callOf({ host }: Card): Call | undefined {
    return this.entries.get(host.messageId)?.calls.find((call) => call === host);
  }

  hide(ids: readonly string[]): void {
    for (const id of ids) this.hidden.add(id);
  }

  /** Takes what a node wrote, as LangGraph's reducer of messages would. */
  write(messages: readonly WireMessage[], { isStored = true } = {}): void {
    const restart = messages.findLastIndex(({ id }) => id === REMOVE_ALL);
    if (restart >= 0) return this.replace(messages.slice(restart + 1), 'stream');

    this.findBrief(messages);
    const isRemoval = (message: WireMessage): boolean => kindOf(message) === 'remove';
    this.remove(messages.filter(isRemoval).map(({ id }) => id ?? ''));
    for (const message of messages) if (!isRemoval(message)) this.commit(message, isStored);
  }

  /** Takes the graph's whole list. */
  replace(messages: readonly WireMessage[], source: Source): void {
    const { entries } = this;
    this.findBrief(messages);
    const spent = entries.all.filter(({ usage }) => usage);
    const replies = new Map<string, Reply>();
    const stored = withSpeakers(this.context.notes, messages).map((message, index): Entry => {
      const id = entryIdOf(message, index);
      const reply = entries.get(id) ? undefined : this.replies.take(message);
      if (reply) replies.set(id, reply);
      if (reply && reply.id !== id) this.replies.remove(reply);
      return { id, message, data: this.show(message, id, reply), calls: [], isStored: true };
    });
    const known = new Map(entries.all.map(({ id, calls }) => [id, calls]));
    if (source === 'stream') this.placeSummary(stored);
    // A subagent's run may have written more while its checkpoint was on the way.
    const staysBehind = source === 'store' && this.subagentId !== undefined;
    entries.replace(stored, ({ isStored, message }) => !isStored || (staysBehind && !!message?.id));
    const cards = source === 'store' ? this.restoreWork() : [];
    for (const { id } of spent) if (!entries.get(id)) this.emitUsage(id, NO_USAGE);
    this.context.emit({ type: 'messages', subagentId: this.subagentId, messages: entries.shown });

    const knownCalls = (id: string): readonly Call[] =>
      known.get(id) ?? (replies.get(id)?.id === id ? (replies.get(id)?.calls ?? []) : []);
    this.replayCalls(knownCalls, source);
    for (const note of cards) {
      const owned = note.owns?.flatMap((id) => entries.get(id)?.message ?? []);
      this.surroundings.restoredCard(note, owned ?? []);
    }
  }

  /** Adds an entry for work, and returns the start of its note. */
  addWork(work: Pick<WorkNote, 'kind' | 'id' | 'name' | 'usage'>, text?: string): WorkNote {
    const { notes } = this.context;
    const place = { after: this.entries.anchors, order: notes.size };
    const note = {
      ...place,
      owner: this.surroundings.owner(),
      ...notes.get('work', work.id),
      ...work,
    };
    const entry = toWorkEntry(note, text);
    this.entries.set(entry);
    const { subagentId } = this;
    if (entry.data) this.context.emit({ type: 'message', subagentId, message: entry.data });
    if (entry.usage) this.emitUsage(entry.id, entry.usage);
    return note;
  }

  /** Takes entries off the page. */
  withdraw(ids: readonly string[]): void {
    for (const messageId of ids) {
      this.entries.delete(messageId);
      this.context.emit({ type: 'message-removed', subagentId: this.subagentId, messageId });
    }
  }

  /** A graph that removes its oldest messages saves tokens, and they stay on the page. */
  private remove(ids: readonly string[]): void {
    if (ids.length === 0) return;
    const stored = this.entries.all.filter(({ isStored }) => isStored);
    const firstKept = stored.findIndex(({ id }) => !ids.includes(id));
    const trimmed = stored.slice(0, Math.max(0, firstKept));
    for (const entry of trimmed) this.entries.set({ ...entry, isStored: false });
    this.withdraw(ids.filter((id) => this.entries.get(id)?.isStored));
  }

  private commit(message: WireMessage, isStored: boolean): void {
    const reply = this.replies.take(message);
    // The server gives an id as it stores a message, and nothing depends on which.
    const id = message.id ? entryIdOf(message) : (reply?.id ?? `written:${this.idlessCount++}`);
    const known = this.entries.get(id);
    const data = this.show(message, id, reply);
    if (reply && (!data || (known && reply.id !== id))) this.replies.remove(reply);
    if (data && !dequal(data, known?.data)) {
      const replaces = known ? undefined : reply?.id;
      this.context.emit({ type: 'message', subagentId: this.subagentId, message: data, replaces });
    }
    const calls =
      data?.role === 'assistant'
        ? this.calls.commit(message, data, known?.calls ?? reply?.calls ?? [], 'stream')
        : [];
    this.entries.set({ id, message, data, calls, isStored: isStored || !!known?.isStored });
    if (kindOf(message) === 'tool') this.calls.answer(message, 'stream');
  }

  private show(message: WireMessage, id: string, reply?: Reply): MessageData | undefined {
    const isElsewhere = this.hidden.has(id) || this.surroundings.inherits(id);
    const role = isElsewhere ? undefined : roleOf(message);
    const data = role && toMessageData(message, id, role);
    // A node that copies a reply into a message of its own leaves the usage behind.
    const usage =
      data?.usage ?? (reply && usageOf(messageOf(reply))) ?? this.entries.get(id)?.data?.usage;
    return data && usage ? { ...data, usage } : data;
  }

  /** Hides the message that a subagent started from, and whatever came before it. */
  private findBrief(messages: readonly WireMessage[]): void {
    if (this.subagentId === undefined) return;
    const ids = messages.map(entryIdOf);
    const first = messages.findIndex(
      (message, index) => roleOf(message) && !this.surroundings.inherits(ids[index] ?? ''),
    );
    const brief = messages[first];
    const [firstShown] = this.entries.shown;
    const isStart = !firstShown || ids.indexOf(firstShown.id) > first;
    if (!brief || kindOf(brief) !== 'human' || !isStart) return;
    this.hide(ids.slice(0, first + 1));
    this.surroundings.briefed(textOf(brief));
  }

  /** Puts a new summary behind the messages that it stands for, so that those stay on the page. */
  private placeSummary(stored: readonly Entry[]): void {
    const [summary, ...rest] = stored;
    if (summary?.data?.role !== 'summary' || this.entries.get(summary.id)) return;
    this.entries.insertBefore(rest.find(({ id }) => this.entries.get(id))?.id, [summary]);
    const turn = this.entries.turnOf();
    if (turn) this.context.notes.set('summary', summary.id, turn);
  }

  /** Adds the noted work of the messages that are here. Returns the notes of its cards. */
  private restoreWork(): WorkNote[] {
    const { entries } = this;
    const placed = this.context.notes.workIn(this.surroundings.owner()).flatMap((note) => {
      const anchor = note.after.length === 0 ? '' : note.after.find((id) => entries.get(id));
      return anchor === undefined ? [] : { note, anchor };
    });
    const following = new Map<string, Entry[]>();
    for (const { note, anchor } of placed) {
      if (note.kind === 'hidden' && note.usage) this.emitUsage(note.id, note.usage);
      this.hide(note.owns ?? []);
      if (entries.get(note.id)) continue;
      following.set(anchor, [...(following.get(anchor) ?? []), toWorkEntry(note)]);
    }
    const all = entries.all.flatMap((entry) => [
      this.hidden.has(entry.id) ? { ...entry, data: undefined } : entry,
      ...(following.get(entry.id) ?? []),
    ]);
    entries.replace([...(following.get('') ?? []), ...all], () => false);
    return placed
      .map(({ note }) => note)
      .filter(({ kind, id }) => kind === 'card' && entries.get(id)?.data);
  }

  /** Goes through all calls and results in order, which leaves the latest round as the open one. */
  private replayCalls(knownCalls: (id: string) => readonly Call[], source: Source): void {
    let round: readonly Call[] = [];
    const answered = new Set<string | undefined>();
    for (const entry of this.entries.all) {
      const { id, message, data } = entry;
      if (message && kindOf(message) === 'tool') {
        answered.add(message.tool_call_id);
        this.calls.answer(message, source);
      }
      if (!message || !data) continue;
      this.calls.abandon(
        round.filter((call) => !answered.has(call.id)),
        source,
      );
      answered.clear();
      round = this.calls.commit(message, data, knownCalls(id), source);
      this.entries.set({ ...entry, calls: round });
    }
  }

  private emitUsage(key: string, usage: Usage): void {
    this.context.emit({ type: 'usage', subagentId: this.subagentId, key, usage });
  }
}

const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };

/** In JS a summary takes over the id of a message that it replaces, and so does the next summary. */
function entryIdOf(message: WireMessage, index = 0): string {
  const id = idAt(message, index);
  return roleOf(message) === 'summary' ? `summary:${id}:${textOf(message).length}` : id;
}

function toWorkEntry({ kind, id, name, usage }: WorkNote, text?: string): Entry {
  const entry = { id, calls: [], isStored: false };
  if (kind === 'hidden') return { ...entry, usage };
  if (kind === 'card') return { ...entry, data: { id, role: 'assistant', parts: [] } };
  return {
    ...entry,
    data: { id, role: 'assistant', parts: [{ type: 'step', name, text }], usage },
  };
}
