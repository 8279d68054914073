import { dequal } from 'dequal/lite';
import { TransportError, type Answer, type InterruptData } from 'ngx-sortie';
import type { GraphOptions } from '../config';
import { BREAKPOINT } from '../content/interrupts';
import { roleOf } from '../content/message';
import { messagesIn, type WireValues } from '../wire/graph-events';
import type { WireMessage } from '../wire/messages';
import { CheckpointReader } from './checkpoint-reader';
import { GraphReader } from './graph-reader';
import type { Input, Output } from './io';
import { Router } from './router';
import { Subgraphs } from './subgraphs';
import { ThreadModel } from './thread-model';
import type { Transcript } from './transcript';

/** The root's messages on either side of the place where a new branch starts. */
export interface Cut {
  /** The stored messages up to there. */
  readonly earlier: readonly WireMessage[];
  readonly laterIds: ReadonlySet<string>;
  /** Whether those begin with the thread's first message, and not with a summary. */
  readonly isWhole: boolean;
  /** The turn that it is in, or follows. */
  readonly turn: string | undefined;
  /** The message that gets another version. */
  readonly replaced: string | undefined;
}

/** Turns all that a server says of one thread into events. It sends no request: it says its needs. */
export class Translator {
  private readonly model: ThreadModel;
  private readonly reader: GraphReader;
  private readonly router: Router;
  private readonly checkpoints: CheckpointReader;
  /** The interrupts that the store was last told of. Unset if it has to be told in any case. */
  private published: readonly InterruptData[] | undefined = [];

  /** `subagentId` is the card of a background task, if this is that task's own thread. */
  constructor(options: GraphOptions, subagentId?: string) {
    this.model = new ThreadModel(options, subagentId, {
      release: (event) => this.router.replay(event),
      finish: (card) => this.reader.finish(card),
    });
    const subgraphs = new Subgraphs(this.model);
    this.reader = new GraphReader(this.model);
    this.router = new Router(this.model, this.reader, subgraphs);
    this.checkpoints = new CheckpointReader(this.model, subgraphs);
  }

  /** What the thread waits for. */
  get interrupts(): readonly InterruptData[] {
    return this.model.interrupts.all;
  }

  /** Whether the run's stream leaves in doubt if some interrupts are still pending. */
  get hasUnconfirmedInterrupts(): boolean {
    return this.model.interrupts.hasUnconfirmed;
  }

  /** The id of the user's message that began the latest turn. */
  get turn(): string | undefined {
    return this.root.entries.turnOf();
  }

  get messageIds(): string[] {
    return this.root.entries.shown.map(({ id }) => id);
  }

  /** The root's last words, unless a call is still open. */
  get report(): string | undefined {
    return this.root.calls.open.length > 0 ? undefined : (this.root.lastWords ?? '');
  }

  translate(input: Input): Output {
    this.take(input);
    this.model.backgroundTasks.publish();
    this.publishInterrupts();
    return this.model.context.take();
  }

  hasCard(subagentId: string): boolean {
    return this.model.cards.get(subagentId) !== undefined;
  }

  /** Whether any of a subagent's own messages are known. */
  hasTranscript(subagentId: string): boolean {
    const card = this.model.cards.get(subagentId);
    return !!card && !!this.model.graphs.existingTranscriptOf(card)?.entries.all.length;
  }

  /** The thread of a background subagent. */
  threadOf(subagentId: string): string | undefined {
    return this.model.backgroundTasks.threadOf(subagentId);
  }

  /** The resume values, by interrupt id, of the interrupts that these answers complete. */
  toResume(answers: Readonly<Record<string, Answer>>): Record<string, unknown> {
    return this.model.interrupts.toResume(answers);
  }

  /** Divides the root's messages after this one and its tool results, or at the start. */
  cutAfter(messageId: string | null): Cut {
    const { entries } = this.root;
    const { all } = entries;
    const index = all.findIndex(({ id }) => id === messageId);
    if (messageId !== null && index < 0) {
      throw new TransportError('The message to go on from is not in this branch.', 'unavailable');
    }
    const next = all.findIndex(({ data, message }, at) => at > index && data && message);
    const end = next < 0 ? all.length : next;
    const stored = all.slice(0, end).flatMap((entry) => (entry.isStored && entry.message) || []);
    return {
      earlier: stored.filter((message) => roleOf(message) !== 'summary'),
      isWhole: entries.shown[0]?.role !== 'summary',
      laterIds: new Set(all.slice(end).map(({ id }) => id)),
      turn: messageId === null ? undefined : entries.turnOf(messageId),
      replaced: all[end]?.id,
    };
  }

  private get root(): Transcript {
    return this.model.graphs.root;
  }

  private take(input: Input): void {
    const { model, router, checkpoints } = this;
    switch (input.type) {
      case 'event':
        return router.receive(input.event);
      case 'seed':
        return router.receiveSeed(input.namespace, input.values);
      case 'thread':
        router.clear();
        checkpoints.clear();
        this.published = undefined;
        return checkpoints.readThread(input.checkpoint, input.run);
      case 'checkpoint':
        return checkpoints.readChild(input.namespace, input.checkpoint);
      case 'round':
        return checkpoints.readRound(input);
      case 'state': {
        const graph = model.graphs.get(input.namespace);
        return graph && model.states.merge(graph.card, input.values);
      }
      case 'notes':
        return model.context.notes.load(input.records);
      case 'submitted':
        return this.submit(input);
      case 'resumed':
      case 'retried':
        return this.rerun(input.type === 'resumed' ? input.answers : undefined);
      case 'rejoined':
        this.beginRun();
        for (const [, { calls, replies }] of model.graphs.transcripts) {
          calls.expectNothing();
          replies.rewind();
        }
        return;
      case 'restarted':
        this.reader.beginRun();
        return this.endReplies('remove');
      case 'ended':
        return this.end(input);
      case 'stopped':
        router.clear();
        checkpoints.clear();
        model.interrupts.keep(() => false);
        return this.stopWork();
      case 'load': {
        const card = model.cards.get(input.subagentId);
        return card && checkpoints.load(card);
      }
      case 'load-earlier':
        return this.askForEarlier();
      case 'earlier':
        return this.takeEarlier(input.values);
      case 'task-unreachable':
        return model.backgroundTasks.trustParent(input.subagentId);
    }
  }

  private beginRun(): void {
    this.router.clear();
    this.reader.beginRun();
    this.checkpoints.clear();
  }

  private submit({ messages, state, base, isFork }: Extract<Input, { type: 'submitted' }>): void {
    const { graphs, interrupts, states, toolStreams } = this.model;
    this.beginRun();
    toolStreams.close();
    this.endReplies('forget');
    interrupts.keep(() => false);
    if (!isFork) {
      if (base) this.checkpoints.readValues(base);
      this.stopWork();
      this.root.calls.leaveRound();
    }
    if (base) this.checkpoints.readValues(base, messages);
    else this.root.write(messages);
    if (state) states.write(graphs.rootGraph, state);
  }

  /** The unfinished steps run again: with these answers, or after a failure. */
  private rerun(answers: Readonly<Record<string, Answer>> | undefined): void {
    const { graphs, interrupts, toolStreams } = this.model;
    const answered = interrupts.toResume(answers ?? {});
    this.beginRun();
    toolStreams.close();
    // A retry says again what the failed run had begun to say.
    this.endReplies(answers ? 'forget' : 'remove');
    interrupts.keep((id) => !(id in answered) && id !== BREAKPOINT.id);
    const rerun = ({ calls }: Transcript): void => {
      for (const card of calls.rerun()) rerun(graphs.transcriptOf(card));
    };
    rerun(this.root);
    for (const { card } of this.model.workCards.unfinished) rerun(graphs.transcriptOf(card));
  }

  private end({ runId, isSuccess }: Extract<Input, { type: 'ended' }>): void {
    const { context, graphs, interrupts, states, toolStreams, workCards } = this.model;
    toolStreams.close();
    for (const namespace of new Set(interrupts.ambiguous)) this.checkpoints.ask(namespace);
    for (const [card] of graphs.transcripts) {
      if (isSuccess) this.reader.finish(card);
      else states.finish(card);
    }
    if (!isSuccess) return this.stopWork();
    for (const work of interrupts.isEmpty ? workCards.unfinished : []) {
      if (work.note.status === 'running') workCards.complete(work);
    }
    if (context.subagentNodes.size > 0) context.notes.set('run', runId, true);
  }

  private stopWork(): void {
    const { workCards } = this.model;
    for (const work of workCards.unfinished) {
      if (work.note.status === 'running') workCards.update(work, { status: 'stopped' });
    }
  }

  private endReplies(how: 'forget' | 'remove'): void {
    for (const [, { replies }] of this.model.graphs.transcripts) {
      for (const reply of replies.all) replies[how](reply);
    }
  }

  private askForEarlier(): void {
    const { context } = this.model;
    const first = this.root.entries.all.find(({ data }) => data);
    if (first?.data?.role !== 'summary' || !first.message) return;
    const turn = context.notes.get('summary', first.id);
    context.need({ type: 'earlier', summary: first.message, turn });
  }

  private takeEarlier(values: WireValues): void {
    const { entries } = this.root;
    const all = messagesIn(values[this.model.context.messagesKey]);
    const kept = all.findIndex(({ id }) => entries.get(id));
    const stored = entries.all.flatMap(({ isStored, message }) => (isStored && message) || []);
    this.root.replace([...(kept < 0 ? all : all.slice(0, kept)), ...stored], 'store');
  }

  /** Says nothing while interrupts may still move, since a form that moves loses its focus. */
  private publishInterrupts(): void {
    const { context, interrupts } = this.model;
    if (interrupts.isEmpty && this.published?.length === 0) return;
    if (this.checkpoints.isPlacingInterrupts || dequal(interrupts.all, this.published)) return;
    this.published = interrupts.all;
    context.emit({ type: 'interrupts', interrupts: this.published });
  }
}
