import type { Message, Part } from 'ngx-sortie';
import { DRAWN_LISTS } from '../messages/drawn-lists';
import type { Field } from './passages';
import type { Match } from './search';
import { textRanges } from './text-ranges';

/** The element that holds a match, and the selector of what in it belongs to other passages. */
export interface Place {
  readonly element: HTMLElement;
  readonly skipped: string;
}

/** Lets the views draw. Resolves to whether one of them was still loading. Rejects to give up. */
export type Settle = () => Promise<boolean>;

const FOLDED = 'button[aria-expanded=false]:not([aria-haspopup])';
const INNER = 'chat-messages, button';
const OTHER_PARTS = 'chat-subagent, chat-tool-calls, chat-aside, chat-step, chat-data-part';
const TAGS: Partial<Record<Part['type'], string>> = {
  reasoning: 'chat-aside',
  step: 'chat-step',
  block: 'chat-data-part',
  ui: 'chat-data-part',
};
/** Where a card shows each of its texts, best first. */
const CARD_FIELDS: Partial<Record<Field, readonly string[]>> = {
  brief: ['.input', '.brief'],
  result: ['.result'],
  error: ['chat-error'],
};
/** How many times at most a long value is asked to show more. */
const MOST_UNFOLDS = 50;

/** Brings a match into the page as a reader would: by drawing its message and pressing what folds it. */
export class Revealer {
  constructor(
    private readonly log: HTMLElement,
    private readonly settle: Settle,
  ) {}

  /** Where an app's own view hides the match, the place is the nearest thing that is drawn. */
  async reveal({ passage, occurrence }: Match, pattern: RegExp): Promise<Place> {
    const { path, field } = passage;
    let element = this.log;
    for (const [index, { message, part }] of path.entries()) {
      const row = await this.until(() => this.show(element, message));
      const inner = row && part ? await this.findPart(row, message, part) : row;
      if (!inner) return { element: row ?? element, skipped: 'chat-messages' };
      element = inner;
      const isName = field === 'name' && index === path.length - 1;
      if (isName) {
        return { element: own(element, '[aria-expanded]')[0] ?? element, skipped: '.brief' };
      }
      if (part || field === 'summary') await this.press(own(element, '[aria-expanded]')[0]);
    }
    if (field === 'text') return { element, skipped: `${OTHER_PARTS}, button, .speaker` };

    const holders = CARD_FIELDS[field]?.flatMap((selector) => own(element, selector));
    const place = { element: holders?.[0] ?? element, skipped: INNER };
    for (let count = 0; count < MOST_UNFOLDS; count++) {
      if (textRanges(place.element, pattern, INNER).length > occurrence) break;
      if (!(await this.press(own(place.element, FOLDED)[0]))) break;
    }
    return place;
  }

  private show(within: Element, message: Message): HTMLElement | undefined {
    for (const rows of within.querySelectorAll('chat-message-rows')) {
      const row = DRAWN_LISTS.get(rows)?.show(message);
      if (row) return row;
    }
    return undefined;
  }

  private async findPart(
    row: HTMLElement,
    message: Message,
    part: Part,
  ): Promise<HTMLElement | undefined> {
    await this.until(() => undefined);
    if (part.type === 'tool-call') return this.findCall(row, part.id);
    if (part.type === 'subagent') return withId(row, 'chat-subagent', part.id);
    const tag = TAGS[part.type];
    const alike = message.parts().filter((each) => TAGS[each.type] === tag);
    return tag ? own(row, tag)[alike.indexOf(part)] : undefined;
  }

  /** A call may be in a folded strip, and that strip may be in an earlier message's row. */
  private async findCall(row: HTMLElement, id: string): Promise<HTMLElement | undefined> {
    const strips = own(row, 'chat-tool-calls');
    let earlier: Element | null = row;
    while (earlier?.matches('.carries-on')) {
      earlier = earlier.previousElementSibling;
      const last = earlier && own(earlier, 'chat-tool-calls').at(-1);
      if (!last) continue;
      strips.unshift(last);
      break;
    }
    const drawn = strips.map((strip) => withId(strip, 'chat-tool-call', id)).find(Boolean);
    if (drawn) return drawn;
    for (const strip of strips) {
      const toggle = strip.querySelector<HTMLElement>(':scope > [aria-expanded]') ?? undefined;
      const wasFolded = await this.press(toggle);
      let call = withId(strip, 'chat-tool-call', id);
      while (
        !call &&
        (await this.press(strip.querySelector<HTMLElement>(':scope > .strip > button')))
      ) {
        call = withId(strip, 'chat-tool-call', id);
      }
      if (call) return call;
      if (wasFolded) toggle?.click();
    }
    return undefined;
  }

  /** Presses a button, unless what it opens is open. Resolves to whether it did. */
  private async press(button: HTMLElement | null | undefined): Promise<boolean> {
    if (!button || button.getAttribute('aria-expanded') === 'true') return false;
    button.click();
    await this.until(() => undefined);
    return true;
  }

  /** Tries until there is a result, or the views have nothing more to draw. */
  private async until<T>(attempt: () => T | undefined): Promise<T | undefined> {
    let result = attempt();
    for (let isLoading = true; !result && isLoading; result = attempt()) {
      isLoading = await this.settle();
    }
    return result;
  }
}

/** The descendants that are not in a transcript nested in the element. */
function own(element: Element, selector: string): HTMLElement[] {
  const list = element.closest('chat-messages');
  const all = [...element.querySelectorAll<HTMLElement>(selector)];
  return all.filter((each) => each.closest('chat-messages') === list);
}

function withId(within: Element, tag: string, id: string): HTMLElement | undefined {
  return own(within, tag).find((each) => each.dataset['id'] === id);
}
