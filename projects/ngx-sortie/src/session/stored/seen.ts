import { dequal } from 'dequal/lite';
import type { Usage, WorkStatus } from '../../model/values';
import type { MessageNode } from '../../state/message-node';
import type { SubagentNode } from '../../state/subagent-node';
import type { ThreadNode } from '../../state/thread-node';
import type { ToolCallNode } from '../../state/tool-call-node';
import type { TranscriptNode } from '../../state/transcript-node';
import { isUnfinished } from '../../state/work-status';
import type { BrowserStore } from '../../storage/browser-store';
import type { AgentEvent } from '../../transport/events';
import type { MessageData } from '../../transport/message-data';
import { readable, toRecord, type Versioned } from './format';
import { seenPrefix } from './keys';

/** What a card showed. */
interface SeenCard {
  readonly status: WorkStatus;
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly usage?: Usage;
}

/** A thread's tokens, when this was its last message. */
interface SeenTotal {
  readonly lastId: string | undefined;
  readonly usage: Usage;
}

/** The messages that a Stop kept from reaching the server, and the stored one that they follow. */
type SeenMessages = readonly Extract<AgentEvent, { type: 'draft' }>[];

/**
 * What the page showed of a thread and its server does not keep: stopped text, the chosen version,
 * times and token totals. Each has a record of its own, so tabs do not write over one another.
 */
export class Seen {
  private readonly values = new Map<string, unknown>();
  private hasShownTotal = false;

  constructor(
    private readonly store: BrowserStore,
    private readonly thread: ThreadNode,
    private readonly apply: (event: AgentEvent) => void,
  ) {}

  /** The user message whose version was chosen since the last turn. */
  get branch(): string | undefined {
    return this.get('branch');
  }

  async load(): Promise<void> {
    const id = this.thread.id();
    if (id === null) return;
    const prefix = seenPrefix(id);
    for (const [key, value] of readable(await this.store.entries<Versioned>(prefix))) {
      this.values.set(key.slice(prefix.length), value);
    }
  }

  chooseBranch(messageId: string | undefined): void {
    this.set('branch', messageId);
  }

  /** Gives a card the figures that it had when it was last seen, and notes those that are new. */
  updateCard(card: SubagentNode): void {
    const seen = this.get<SeenCard>(`card/${card.id}`);
    if (!seen) return this.noteCard(card);
    // A background task can run again, so an end that was seen just now counts over an earlier one.
    const isSameEnd = seen.status === card.status() && !(card.isBackground && card.endedAt());
    const { startedAt, endedAt, usage } = seen;
    this.apply({ type: 'subagent', id: card.id, startedAt, ...(isSameEnd && { endedAt, usage }) });
    if (!isUnfinished(card.status())) this.noteCard(card);
  }

  /** Notes what is on the page when a run ends. */
  noteRun(isStopped: boolean): void {
    const { thread } = this;
    for (const card of thread.allSubagents) this.noteCard(card);
    const usage = thread.usage();
    if (usage && !thread.isUsagePartial()) {
      this.set('total', { lastId: this.lastStoredId(), usage } satisfies SeenTotal);
    }
    if (!isStopped) return;
    this.noteStopped(thread, undefined);
    for (const card of thread.allSubagents) this.noteStopped(card, card.id);
  }

  /** Notes the text of a subagent that was stopped alone. */
  noteStopped(transcript: TranscriptNode, subagentId: string | undefined): void {
    const messages = transcript.messages();
    const start = messages.findLastIndex((message) => message.isFinal) + 1;
    const drafts = messages.slice(start).flatMap((message): SeenMessages => {
      // The outbox keeps a user's message until the server has accepted it.
      const status = message.role === 'user' ? 'complete' : 'stopped';
      if (message.status() !== status || !message.text()) return [];
      return [{ type: 'draft', subagentId, message: toData(message), status }];
    });
    const name = `${stoppedPrefix(subagentId)}${messages[start - 1]?.id ?? ''}`;
    if (drafts.length > 0) this.set(name, drafts);
    for (const call of messages.flatMap((message) => message.toolCalls)) {
      if (call.status() === 'unknown') this.set(unknownKey(call), true);
    }
  }

  /** Puts stopped text back in a transcript that has been read, where nothing took its place. */
  showStopped(transcript: TranscriptNode, subagentId?: string): void {
    for (const call of transcript.messages().flatMap((message) => message.toolCalls)) {
      if (call.status() === 'stopped' && this.get(unknownKey(call))) call.ownStatus.set('unknown');
    }
    const prefix = stoppedPrefix(subagentId);
    for (const name of this.values.keys()) {
      if (!name.startsWith(prefix)) continue;
      let after = name.slice(prefix.length) || null;
      const messages = transcript.messages();
      const index = messages.findIndex(({ id }) => id === after);
      if ((after !== null && index < 0) || messages[index + 1]?.role === 'assistant') continue;
      for (const draft of this.get<SeenMessages>(name) ?? []) {
        if (!transcript.list.get(draft.message.id)) this.apply({ ...draft, after });
        after = draft.message.id;
      }
    }
  }

  /** Adds the tokens that the stored thread does not account for. */
  showTotal(): void {
    const seen = this.get<SeenTotal>('total');
    const isDue = !this.hasShownTotal && seen && seen.lastId === this.lastStoredId();
    this.hasShownTotal = true;
    if (!isDue) return;
    const missing = (kind: keyof Usage): number =>
      seen.usage[kind] - (this.thread.usage()?.[kind] ?? 0);
    const usage: Usage = {
      inputTokens: missing('inputTokens'),
      outputTokens: missing('outputTokens'),
      totalTokens: missing('totalTokens'),
    };
    if (usage.totalTokens > 0) this.apply({ type: 'usage', key: 'seen', usage });
  }

  private noteCard(card: SubagentNode): void {
    const usage = card.isUsagePartial() ? undefined : card.usage();
    const [status, startedAt, endedAt] = [card.status(), card.startedAt(), card.endedAt()];
    if (!startedAt && !usage) return;
    this.set(`card/${card.id}`, { status, startedAt, endedAt, usage } satisfies SeenCard);
  }

  private lastStoredId(): string | undefined {
    return this.thread.messages().findLast((message) => message.isFinal)?.id;
  }

  private get<T>(name: string): T | undefined {
    return this.values.get(name) as T | undefined;
  }

  private set(name: string, value: unknown): void {
    const id = this.thread.id();
    if (id === null || dequal(value, this.values.get(name))) return;
    this.values.set(name, value);
    void this.store.write({ [seenPrefix(id) + name]: toRecord(value) });
  }
}

function stoppedPrefix(subagentId: string | undefined): string {
  return `stopped/${encodeURIComponent(subagentId ?? '')}/`;
}

function unknownKey({ message, id }: ToolCallNode): string {
  return `unknown/${message.id}/${id}`;
}

function toData(message: MessageNode): MessageData {
  const { id, role } = message;
  const parts = message
    .parts()
    .filter((part) => part.type === 'text' || part.type === 'reasoning')
    .map(({ type, text }) => ({ type, text: text() }));
  return message.data() ?? { id, role, parts };
}
