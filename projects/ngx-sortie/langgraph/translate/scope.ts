import type { State } from 'ngx-sortie';
import {
  nodeOf,
  REMOVE_ALL,
  writtenMessages,
  type GraphEvent,
  type WireInterrupt,
  type WireUpdate,
  type WireValues,
} from '../wire/graph-events';
import { kindOf, type WireMessage } from '../wire/messages';
import { Calls, type Call } from './calls';
import type { Card } from './card';
import { ChildStreams } from './child-streams';
import { stateIn, updatesIn } from './clues';
import { Drafts } from './drafts';
import { BREAKPOINT } from '../content/interrupts';
import { MessageLog } from './message-log';
import { mergeState } from './state';
import type { Translation } from './translation';

/** Translates the events of one graph, the root or a subagent, into those of its transcript. */
export class Scope {
  readonly subagentId: string | undefined;
  readonly depth: number;
  readonly streams: ChildStreams;
  readonly calls: Calls;
  readonly drafts: Drafts;
  readonly log: MessageLog;
  /** Whether it has seen all of the graph's messages at least once. */
  hasSnapshot = false;
  /** On a top scope: whether its run's events may be older than what is known. */
  isReplaying = false;
  /** On a top scope: whether its run streams whole states, or they are pieced together from writes. */
  getsSnapshots = true;

  private state: State = {};

  constructor(
    private readonly translation: Translation,
    readonly card?: Card,
  ) {
    this.subagentId = card?.id;
    this.depth = card ? card.parent.depth + 1 : 0;
    this.streams = new ChildStreams(this, translation);
    this.calls = new Calls(this, this.streams.tracker, translation);
    this.drafts = new Drafts(this.subagentId, this.calls, translation);
    this.log = new MessageLog(this.subagentId, this.calls, this.drafts, translation, () =>
      card
        ? !!this.top.card || this.top.isReplaying || translation.isRestoring
        : this.isReplaying && !translation.isRestoring,
    );
  }

  /** The scope at the top of the thread that this one is stored in: the root or a background one. */
  get top(): Scope {
    return this.card && !this.card.origin.background ? this.card.parent.top : this;
  }

  /** Whether it ends with an answer, as a run that was read to its end normally does. */
  get isSettled(): boolean {
    const last = [...this.log.entries.values()].at(-1);
    return this.drafts.isEmpty && last?.data.role === 'assistant' && last.calls.length === 0;
  }

  /** Whether it and all above it are at work. */
  get isLive(): boolean {
    const { card } = this;
    return !card || (card.status === 'running' && (!!card.origin.background || card.parent.isLive));
  }

  createChild(card: Card): Scope {
    return new Scope(this.translation, card);
  }

  namespaceOf(stream: string): string {
    return this.card?.namespace ? `${this.card.namespace}|${stream}` : stream;
  }

  /** The namespace of its own graph, or of the inline subgraph at this path. Unset for the root's. */
  namespaceAt(path: readonly string[]): string | undefined {
    return path.length > 0 ? this.namespaceOf(path.join('|')) : this.card?.namespace;
  }

  /** Whether its messages and state have more than about this many characters. */
  isLargerThan(size: number): boolean {
    let total = JSON.stringify(this.state).length;
    for (const { data, calls } of this.log.entries.values()) {
      if (total > size) break;
      total += JSON.stringify([data, calls.map((call) => call.outcome?.text)]).length;
    }
    return total > size;
  }

  /** `path` is set for the events of an inline subgraph, whose own state is not this transcript's. */
  receive(event: GraphEvent, path: readonly string[] = []): void {
    if (event.namespace.length > 0) return this.streams.route(event, path);

    switch (event.mode) {
      case 'messages':
        return this.receiveChunk(event, path);
      case 'values':
        if (path.length === 0) this.snapshot(event.data);
        return this.raise(event.data.__interrupt__);
      case 'updates':
        // Only its task tells which call an interrupt comes from.
        this.translation.needsSnapshot ||= !this.top.getsSnapshots && !!event.data.__interrupt__;
        if (path.length === 0) this.log.confirm((node) => node in event.data);
        for (const [node, update] of updatesIn(event)) this.write(node, update, path[0]);
        return this.raise(
          event.data.__interrupt__?.length === 0 ? [BREAKPOINT] : event.data.__interrupt__,
        );
      case 'tasks': {
        const state =
          this.hasSnapshot || path.length > 0 || !this.card ? undefined : stateIn(event);
        if (state) this.snapshot(state);
        return this.raise(event.data.interrupts, this.streams.track(event.data, path));
      }
      case 'custom':
        return this.translation.emit({
          type: 'custom',
          subagentId: this.subagentId,
          value: event.data,
        });
    }
  }

  snapshot(values: WireValues): void {
    const { messages, __interrupt__: interrupts, ...state } = values;
    if (interrupts && !messages) return;
    if (messages) this.replaceMessages(messages);
    this.setState(state);
  }

  raise(interrupts: readonly WireInterrupt[] = [], call?: Call): void {
    for (const { id = 'interrupt', value } of interrupts) {
      const { subagentId, depth } = this;
      this.translation.interruptsOf(this).raise({
        id,
        value,
        subagentId,
        depth,
        call,
        openCalls: this.calls.open,
      });
    }
  }

  /** Ends its part in a run. After a success, what streamed and was never stored goes. */
  close(isSuccess: boolean): void {
    this.streams.tracker.close();
    if (isSuccess && (this.hasSnapshot || this.log.entries.size > 0)) this.drafts.discard();
    this.drafts.release();
  }

  private receiveChunk(
    event: Extract<GraphEvent, { mode: 'messages' }>,
    path: readonly string[],
  ): void {
    const [chunk, metadata] = event.data;
    if (kindOf(chunk) !== 'ai' || metadata?.lc_source === 'summarization') return;

    const namespace = metadata?.langgraph_checkpoint_ns ?? '';
    const task = namespace.slice(namespace.lastIndexOf('|') + 1);
    const isOwnTask = this.card?.namespace?.endsWith(task);
    if (task && !isOwnTask && this.streams.claims(task, path)) {
      return this.streams.route({ ...event, namespace: [task] }, path);
    }
    if (!this.log.knows(chunk.id ?? '') && !this.card?.parent.log.entries.has(chunk.id ?? '')) {
      this.drafts.add(chunk, metadata);
    }
  }

  private write(node: string, update: WireUpdate, inline: string | undefined): void {
    // What a subagent's node wrote goes on its card, when its task ends.
    const messages = this.translation.nodes.has(node) ? [] : writtenMessages(update);
    if (inline) {
      // Only a snapshot says which of its messages the subgraph hands over.
      this.translation.needsSnapshot ||= !this.top.getsSnapshots && messages.length > 0;
      return this.log.writeInline(messages, node, nodeOf(inline));
    }
    const restart = messages.findLastIndex(({ id }) => id === REMOVE_ALL);
    // Middleware can write back the messages that a subagent started from.
    const isStart = !this.hasSnapshot && this.log.entries.size === 0;
    if (isStart && this.card) this.card.hideInherited(messages);
    if (restart < 0) this.log.write(messages, node);
    else this.replaceMessages(messages.slice(restart + 1));
    if (this.top.getsSnapshots) return;
    const state = mergeState(this.state, update);
    if (state === this.state) return;
    this.translation.needsSnapshot ||= !this.card;
    this.setState(state);
  }

  private replaceMessages(messages: readonly WireMessage[]): void {
    const isFirst = !this.hasSnapshot && !!this.card;
    if (isFirst && this.card) this.card.hideInherited(messages);
    this.hasSnapshot = true;
    // A run may have written more while the first snapshot was on its way.
    this.log.replace(messages, { keepsNewer: isFirst });
  }

  private setState(state: State): void {
    this.state = state;
    this.translation.background.observe(state);
    this.translation.emit({ type: 'state', subagentId: this.subagentId, state });
  }
}
