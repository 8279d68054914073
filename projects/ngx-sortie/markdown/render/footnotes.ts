import type { FootnoteMarkToken, FootnoteToken } from '../parse/footnote-syntax';
import type { RenderContext } from './context';
import { h, type ViewElement } from './nodes';
import { scriptedLink } from './scripted-link';

/** Describes a note, in the place where it was written. */
export function renderFootnote(
  { label }: FootnoteToken,
  blocks: ViewElement[],
  dir: string | undefined,
): ViewElement {
  const attributes = { class: 'md-note', role: 'note', tabindex: '-1', dir };
  return h('div', { ...attributes, 'data-note': label.toLowerCase() }, [
    h('span', { class: 'md-note-label' }, [label]),
    h('div', {}, blocks),
  ]);
}

/** Describes the mark that leads to a note. */
export function renderFootnoteMark(
  { label, preview }: FootnoteMarkToken,
  context: RenderContext,
  inLink: boolean,
): ViewElement {
  const isLink = preview !== undefined && !inLink;
  return h('sup', { class: 'md-citation' }, [
    isLink ? scriptedLink('md-note-link', context.decode(preview), [label], showNote) : label,
  ]);
}

/** Every answer on a page has a note 1, so it is found within its own text and not by an id. */
function showNote(link: HTMLElement): void {
  const label = link.textContent?.toLowerCase();
  const text = link.closest('.md-blocks')?.parentElement;
  const notes = Array.from(text?.querySelectorAll<HTMLElement>('.md-note') ?? []);
  const note = notes.find(({ dataset }) => dataset['note'] === label);
  note?.closest('details')?.setAttribute('open', '');
  note?.focus();
}
