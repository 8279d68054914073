import { isUnfinished } from 'ngx-sortie';
import { tanStackOf, type WireEvent } from '../wire/events';
import { isRecord } from '../wire/json';
import type { Call, Emit } from './call';
import { Child } from './child';
import { nextStepOf, readPlan } from './plan';
import type { Step } from './step';
import { Transcript } from './transcript';

/** The name on the card of a child that the server has not named. */
const UNNAMED = 'subagent';

/** The brief that a model wrote in a call, where it wrote one as text. */
export function briefOf(call: Call | undefined): string | undefined {
  const args = call?.args;
  const { prompt, description, task } = isRecord(args) ? args : {};
  return [prompt, description, task].find((value) => typeof value === 'string');
}

/** The children of a thread, by the run ids that events name them with. */
export class Children {
  /** The current turn's children. */
  private readonly latest = new Map<string, Child>();
  private readonly usedIds = new Set<string>();
  /** Children that the server named without saying that they started. It will not end them. */
  private readonly unannounced = new Set<Child>();

  constructor(
    /** The transcript of events that name no child. */
    readonly root: Transcript,
    private readonly emit: Emit,
    private readonly clock: () => number | undefined,
  ) {}

  /** A child of an earlier turn cannot go on, so its id now means a new one. */
  beginTurn(): void {
    this.latest.clear();
    this.unannounced.clear();
  }

  /** The child with this id. One that was not announced gets a card now. */
  get(subagentRunId: string): Child {
    const known = this.latest.get(subagentRunId);
    if (known) return known;
    const timestamp = this.clock();
    const child = this.start({ type: 'SUBAGENT_STARTED', subagentRunId, name: UNNAMED, timestamp });
    this.unannounced.add(child);
    return child;
  }

  /** The child with this id, if it has a card. */
  find(runId: string | undefined): Child | undefined {
    return runId === undefined ? undefined : this.latest.get(runId);
  }

  /** The transcript that an event with this `subagentRunId` writes to. */
  transcriptOf(runId: string | undefined): Transcript {
    return runId === undefined ? this.root : this.get(runId).transcript;
  }

  /** The transcript that holds a call. An event about a child's call need not name the child. */
  transcriptOfCall(callId: string | undefined, runId: string | undefined): Transcript {
    const named = this.find(runId)?.transcript;
    const all = [this.root, ...[...this.latest.values()].map(({ transcript }) => transcript)];
    return named ?? all.find((each) => each.findCall(callId)) ?? this.root;
  }

  /** Completes the children that no event will, once their run has succeeded. */
  finishUnannounced(): void {
    for (const child of this.unannounced) if (isUnfinished(child.status)) child.finish({});
  }

  /** Takes the root for a child whose card is already there, and whose own stream this is. */
  adopt(subagentRunId: string): Child {
    const start = { type: 'SUBAGENT_STARTED', subagentRunId, name: '' } as const;
    const child = new Child(subagentRunId, start, this.emit, this.clock, this.root);
    this.latest.set(subagentRunId, child);
    return child;
  }

  /** Gives a child its card, or resumes one that has not ended. */
  start(event: WireEvent<'SUBAGENT_STARTED'>): Child {
    const { subagentRunId: runId, name, parentToolCallId } = event;
    const known = this.latest.get(runId);
    if (known && isUnfinished(known.status)) {
      known.resume();
      return known;
    }

    const parent = this.transcriptOf(event.parentSubagentRunId);
    const call = parent.findCall(parentToolCallId);
    const host = (call && parent.stepOf(call)) ?? this.hostOf(event, parent);
    const step = call ? undefined : nextStepOf(host, name);
    const id = this.usedIds.has(runId) ? `${runId}:${this.usedIds.size}` : runId;
    // Only the first of several children can take their call's place, and its result.
    const ownCall = call && !host.childOf(call) ? call : undefined;
    const transcript = new Transcript(this.emit, parent.runId, { subagentId: id });
    const child = new Child(id, event, this.emit, this.clock, transcript, ownCall);
    this.usedIds.add(id);
    this.latest.set(runId, child);
    host.children.push(child);
    ownCall?.appendArgs('', true);

    const input = tanStackOf(event)?.subagentInput;
    const parentId = parent.address.subagentId;
    this.emit({
      type: 'subagent',
      id: child.id,
      status: 'running',
      origin: { parentId, messageId: host.id, toolCallId: ownCall?.id, step },
      name,
      // What the agent is for stands in for a brief, unless there is an input to show.
      description: briefOf(ownCall) ?? (input === undefined ? event.description : undefined),
      input,
      startedAt: event.timestamp,
    });
    const link = { stream: runId, method: 'link', buffered: 0 } as const;
    this.emit({ type: 'attribution', subagentId: child.id, ...link });
    return child;
  }

  /** The message for a child that no call started: its plan's, the one it names, or a new one. */
  private hostOf(event: WireEvent<'SUBAGENT_STARTED'>, parent: Transcript): Step {
    const { name, subagentRunId, parentMessageId } = event;
    const plan = readPlan(tanStackOf(event)?.subagentPlan);
    const known = plan
      ? parent.steps.findLast((step) => nextStepOf(step, name) !== undefined)
      : parentMessageId && parent.findStep(parentMessageId);
    if (known) return known;

    const host = parent.stepFor(`host:${subagentRunId}`);
    // A plan of one child says no more than its card.
    if (plan && plan.flatMap(({ names }) => names).length > 1) {
      host.plan = plan;
      parent.commit(host);
    }
    return host;
  }
}
