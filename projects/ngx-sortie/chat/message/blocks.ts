import type { Part, PlanPart, Subagent, ToolCall } from 'ngx-sortie';

type SinglePart = Exclude<Part, PlanPart | Subagent | ToolCall>;

/** A block of one part, for each type of part that is drawn alone. */
type Single<P extends SinglePart = SinglePart> = P extends unknown
  ? { readonly type: P['type']; readonly first: P }
  : never;

/** Parts that are drawn together. `first` gives the block its identity. */
export type Block =
  | Single
  | { readonly type: 'plan'; readonly first: PlanPart; readonly cards: Subagent[] }
  | { readonly type: 'cards'; readonly first: Subagent; readonly cards: Subagent[] }
  | { readonly type: 'calls'; readonly first: ToolCall; readonly calls: ToolCall[] };

/**
 * Groups adjacent calls of one name, adjacent cards, and a plan with its cards. A part that the app
 * draws itself is not grouped, so that its view hides nothing and is not hidden.
 */
export function toBlocks(parts: readonly Part[], isCustom: (part: Part) => boolean): Block[] {
  const blocks: Block[] = [];
  let plan: Subagent[] | undefined;
  for (const part of parts) {
    const last = blocks.at(-1);
    switch (part.type) {
      case 'subagent':
        if (plan && part.step !== undefined) plan.push(part);
        else if (last?.type === 'cards') last.cards.push(part);
        else blocks.push({ type: 'cards', first: part, cards: [part] });
        break;
      case 'tool-call':
        if (last?.type === 'calls' && last.first.name === part.name && !isCustom(part)) {
          last.calls.push(part);
        } else blocks.push({ type: 'calls', first: part, calls: [part] });
        break;
      case 'plan':
        plan = isCustom(part) ? undefined : [];
        blocks.push({ type: 'plan', first: part, cards: plan ?? [] });
        break;
      default:
        blocks.push({ type: part.type, first: part } as Block);
    }
  }
  return blocks;
}
