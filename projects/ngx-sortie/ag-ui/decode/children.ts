import { tanStackOf, type WireEvent } from '../wire/events';
import { fieldsOf } from '../wire/json';
import { Child } from './child';
import { nextStepOf, readPlan } from './plan';
import type { Call, Step } from './step';
import { Transcript, type Emit } from './transcript';

/** The brief that a model wrote in a call, where it wrote one as text. */
export function briefOf(call: Call | undefined): string | undefined {
  const { prompt, description, task } = fieldsOf(call?.json);
  return [prompt, description, task].find((value) => typeof value === 'string');
}

/** The children of a thread, by the run ids that events name them with. */
export class Children {
  private readonly latest = new Map<string, Child>();
  private count = 0;

  constructor(
    private readonly root: Transcript,
    private readonly emit: Emit,
    private readonly clock: () => number | undefined,
  ) {}

  /** Throws for a child that has not started, so that its events reach no other transcript. */
  get(runId: string): Child {
    const child = this.latest.get(runId);
    if (!child) throw new Error(`subagent ${runId} has not been started`);
    return child;
  }

  find(runId: string | undefined): Child | undefined {
    return runId === undefined ? undefined : this.latest.get(runId);
  }

  transcriptOf(runId: string | undefined): Transcript {
    return runId === undefined ? this.root : this.get(runId).transcript;
  }

  /** Takes the root for a child whose card is already there, and whose own stream this is. */
  adopt(subagentRunId: string): Child {
    const start = { type: 'SUBAGENT_STARTED', subagentRunId, name: '' } as const;
    const child = new Child(subagentRunId, start, this.emit, this.clock, this.root);
    this.latest.set(subagentRunId, child);
    return child;
  }

  start(event: WireEvent<'SUBAGENT_STARTED'>): void {
    const { subagentRunId: runId, name, parentToolCallId } = event;
    const known = this.latest.get(runId);
    if (known?.status === 'running' || known?.status === 'suspended') return known.resume();

    const parent = this.transcriptOf(event.parentSubagentRunId);
    const call = parent.findCall(parentToolCallId);
    const host = call?.step ?? this.hostOf(event, parent);
    const step = call ? undefined : nextStepOf(host, name);
    const id = known ? `${runId}:${this.count}` : runId;
    const transcript = new Transcript(this.emit, parent.runId, { subagentId: id });
    const child = new Child(id, event, this.emit, this.clock, transcript);
    this.count++;
    this.latest.set(runId, child);
    host.children.push(child);
    // Only the first of several children can take their call's place, and its result.
    const ownCall = call?.child ? undefined : call;
    if (ownCall) {
      ownCall.child = child;
      parent.appendArgs(ownCall.id, '', true);
    }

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
