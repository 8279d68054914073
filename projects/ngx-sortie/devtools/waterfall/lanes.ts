import { isUnfinished, type Subagent, type Transcript } from 'ngx-sortie';
import { descendantsOf, withDescendants } from '../subagents';

/** One subagent's row. A restored one may have no times, and so no bar. */
export interface Lane {
  readonly subagent: Subagent;
  readonly depth: number;
  /** `start` and `width` are percentages of the whole. */
  readonly bar?: { readonly start: number; readonly width: number; readonly duration: number };
}

/** The subagents of the turn that holds `focus`, or else of the latest turn and those still at work. */
export function subagentsToShow(root: Transcript, focus: Subagent | null): Subagent[] {
  if (root.subagents().size === 0) return [];
  const focused = focus ? lastTurnWith(root, (each) => each === focus) : [];
  if (focused.length > 0) return focused;
  const latest = new Set(lastTurnWith(root, () => true));
  return descendantsOf(root).filter((each) => latest.has(each) || isUnfinished(each.status()));
}

/** Reads from the end, so that the messages of earlier turns are not touched. */
function lastTurnWith(root: Transcript, isWanted: (subagent: Subagent) => boolean): Subagent[] {
  let turn: Subagent[] = [];
  for (const message of root.messages().toReversed()) {
    const cards = message.parts().filter((part) => part.type === 'subagent');
    turn.unshift(...withDescendants(cards.filter((card) => card.status() !== 'pending')));
    if (message.role !== 'user') continue;
    if (turn.some(isWanted)) return turn;
    turn = [];
  }
  return turn.some(isWanted) ? turn : [];
}

function depthOf({ parent }: Subagent): number {
  return parent ? depthOf(parent) + 1 : 0;
}

/** Lays subagents on one axis, from the first start to the last end. */
export function toLanes(subagents: readonly Subagent[], now: number): Lane[] {
  const spans = subagents.map((subagent) => {
    const from = subagent.startedAt();
    const to = isUnfinished(subagent.status()) ? now : subagent.endedAt();
    return from === undefined || to === undefined ? undefined : { from, to: Math.max(from, to) };
  });
  const first = Math.min(...spans.map((span) => span?.from ?? Infinity));
  const last = Math.max(first + 1, ...spans.map((span) => span?.to ?? -Infinity));
  const share = (time: number): number => (100 * time) / (last - first);

  return subagents.map((subagent, index) => {
    const span = spans[index];
    const duration = span ? span.to - span.from : 0;
    const bar = span && { start: share(span.from - first), width: share(duration), duration };
    return { subagent, depth: depthOf(subagent), bar };
  });
}
