import { textOf } from '../content/message';
import {
  listKeysOf,
  messagesIn,
  writesIn,
  type GraphEvent,
  type WireValues,
} from '../wire/graph-events';
import { kindOf } from '../wire/messages';
import { nodeOf, ROOT } from '../wire/namespace';
import type { Call } from './calls';
import type { Graph } from './graphs';
import { isAgentNode } from './nodes';
import type { ThreadModel } from './thread-model';
import { lastText } from './tool-streams';
import type { Transcript } from './transcript';

/** The keys of the message lists that an event writes to. */
function listsWrittenBy(event: GraphEvent): string[] {
  if (event.mode !== 'updates') return [];
  return writesIn(event.data).flatMap(([, writes]) => writes.flatMap(listKeysOf));
}

/** Whether an event shows a message. A subgraph that never does is neither conversation nor card. */
export function showsMessage(event: GraphEvent): boolean {
  return event.mode === 'messages' || listsWrittenBy(event).length > 0;
}

/**
 * Tells the subgraphs that carry on the conversation from those that do work. One carries it on if
 * it starts from the conversation and writes to the same list.
 */
export class Subgraphs {
  /** The events of subgraphs that show as work until they say which list they write. */
  private readonly unsure = new Map<string, GraphEvent[]>();

  constructor(private readonly model: ThreadModel) {}

  /** Whether only the state that it started from can tell what a subgraph is. */
  needsSeed(parent: Graph, namespace: string): boolean {
    return parent.namespace !== ROOT || !this.model.context.transcriptNodes?.has(nodeOf(namespace));
  }

  /** Whether a graph's state holds the conversation up to the parent's latest human message. */
  continuesFrom({ entries }: Transcript, values: WireValues): boolean {
    const messages = messagesIn(values[this.model.context.messagesKey]);
    const human = messages.findLast((message) => kindOf(message) === 'human');
    const matches = (text: string): boolean =>
      entries.all.some(({ message }) => message && !message.id && textOf(message) === text);
    return !!human && (!!entries.get(human.id) || matches(textOf(human)));
  }

  /** Gives a new subgraph its place, by its seed and by the first event that shows a message. */
  place(parent: Graph, namespace: string, event: GraphEvent, seed: WireValues | undefined): void {
    const { context, graphs } = this.model;
    const transcript = graphs.transcriptOf(parent.card);
    const node = nodeOf(namespace);
    const isChosen = parent.namespace === ROOT ? context.transcriptNodes?.has(node) : undefined;
    const isWork =
      context.subagentNodes.has(node) ||
      isChosen === false ||
      (!!seed && !this.continuesFrom(transcript, seed));
    const verdict = isWork ? 'work' : isChosen ? 'conversation' : this.judge(namespace, event);
    if (verdict === 'conversation') return void graphs.share(namespace, parent);

    if (verdict === 'unsure') this.unsure.set(namespace, []);
    this.openCard(transcript, namespace, event, seed);
  }

  /** Takes each event of a child. If it turns out to be the conversation, returns its earlier ones. */
  review(namespace: string, event: GraphEvent): GraphEvent[] | undefined {
    const earlier = this.unsure.size > 0 ? this.unsure.get(namespace) : undefined;
    const work = earlier && this.model.workCards.get(namespace);
    if (!earlier || !work) return undefined;
    const verdict = this.judge(namespace, event);
    if (verdict === 'unsure') return void earlier.push(event);
    this.unsure.delete(namespace);
    if (verdict === 'work') return void this.model.workCards.update(work);
    this.model.workCards.withdraw(work);
    this.model.graphs.share(namespace, this.model.graphs.above(namespace).parent);
    return earlier;
  }

  private judge(namespace: string, event: GraphEvent): 'conversation' | 'work' | 'unsure' {
    if (event.namespace !== namespace) return 'conversation';
    if (event.mode === 'messages') {
      return isAgentNode(event.data[1]?.langgraph_node ?? '') ? 'conversation' : 'unsure';
    }
    const lists = listsWrittenBy(event);
    if (lists.length === 0) return 'unsure';
    return lists.includes(this.model.context.messagesKey) ? 'conversation' : 'work';
  }

  private openCard(
    parent: Transcript,
    namespace: string,
    event: GraphEvent,
    seed: WireValues | undefined,
  ): void {
    const { context, cards, states, toolStreams, workCards } = this.model;
    const isListed = context.subagentNodes.has(nodeOf(namespace));
    const isBriefed = seed && !this.continuesFrom(parent, seed);
    const description = isBriefed ? lastText([seed], 'human') : undefined;
    const agent = event.mode === 'messages' && event.namespace === namespace && event.data[1];
    // A subagent's chunks carry the name of the agent above it, unless it is an agent itself.
    const agentName = agent && isAgentNode(agent.langgraph_node ?? '') && agent.lc_agent_name;
    const calls = isListed || this.unsure.has(namespace) ? [] : parent.calls.expected;
    const [toolName, ...others] = new Set(calls.map(({ name }) => name));
    const name =
      (!isListed && (agentName || (others.length === 0 && toolName))) || nodeOf(namespace);

    const call = servedCall(calls, description);
    if (call) {
      const brief = { name, description: description ?? briefsOf(call)[0] ?? '' };
      const card = parent.calls.dispatch(call, name, 'stream');
      cards.update(card, { ...brief, input: call.args, status: 'running' });
      parent.calls.note(call, { card: brief });
      toolStreams.link(parent, namespace, call, 'stream');
      if (seed) states.merge(card, seed);
      return;
    }
    const work = workCards.open(parent, namespace, name);
    if (seed) states.merge(work.card, seed);
    if (!this.unsure.has(namespace)) workCards.update(work, { description });
  }
}

/** A call's text arguments, longest first. */
function briefsOf({ args = {} }: Call): string[] {
  const texts = Object.values(args).filter((value) => typeof value === 'string');
  return texts.sort((a, b) => b.length - a.length);
}

/** The call that a graph certainly serves: the only one, or the only one that has its brief. */
function servedCall(calls: readonly Call[], brief: string | undefined): Call | undefined {
  const hasBrief = (call: Call): boolean =>
    briefsOf(call).some((each) => each.trim() === brief?.trim());
  const [call, ...others] = calls.length === 1 ? calls : calls.filter(hasBrief);
  return others.length === 0 && !call?.card ? call : undefined;
}
