import type { MarkedToken, Token, Tokens } from 'marked';
import type { DetailsToken } from '../parse/details-syntax';
import type { FootnoteToken } from '../parse/footnote-syntax';
import type { MathToken } from '../parse/math-syntax';
import { renderCode } from './code';
import type { RenderContext } from './context';
import { renderFootnote } from './footnotes';
import { renderInline, renderProse } from './inline';
import { renderMath } from './math';
import { h, inGroups, scrollable, type ViewElement } from './nodes';

type BlockToken = MarkedToken | MathToken | DetailsToken | FootnoteToken;

const LONG_TABLE_GROUPS = 4;

/** Whether a token shows as an element. */
export function isVisible({ type }: Token): boolean {
  return type !== 'space' && type !== 'def' && type !== 'checkbox';
}

/** Describes block tokens: one element for each that is visible. */
export function renderBlocks(tokens: Token[], context: RenderContext, depth = 0): ViewElement[] {
  return tokens.filter(isVisible).map((token) => renderBlock(token as BlockToken, context, depth));
}

function renderBlock(token: BlockToken, context: RenderContext, depth: number): ViewElement {
  // Only the outermost block has `dir`, since `auto` ignores descendants that have their own.
  const dir = depth ? undefined : 'auto';
  switch (token.type) {
    case 'paragraph':
    case 'text':
      return h('p', { dir }, renderProse(token.tokens ?? [], context));
    case 'heading':
      return h(`h${token.depth}`, { dir }, renderInline(token.tokens, context));
    case 'blockquote':
      return h('blockquote', { dir }, renderBlocks(token.tokens, context, depth + 1));
    case 'list':
      return renderList(token, dir, context, depth);
    case 'table':
      return h('div', { ...scrollable('md-table', context.labels.table), dir }, [
        renderTable(token, context),
      ]);
    case 'code':
      return renderCode(token, context);
    case 'math':
      return h('p', { dir }, [renderMath(token, context)]);
    case 'hr':
      return h('hr');
    case 'footnote':
      return renderFootnote(token, renderBlocks(token.tokens, context, depth + 1), dir);
    case 'details': {
      const summary = renderInline(token.summary, context, true);
      return h('details', { dir }, [
        h('summary', {}, summary.length ? summary : [context.labels.details]),
        ...renderBlocks(token.tokens, context, depth + 1),
      ]);
    }
    default:
      return h('p', { class: 'md-source', dir }, [token.raw.trimEnd()]);
  }
}

function renderList(
  { ordered, start, loose, items }: Tokens.List,
  dir: string | undefined,
  context: RenderContext,
  depth: number,
): ViewElement {
  const attributes = {
    dir,
    start: ordered && start !== 1 ? `${start}` : undefined,
    'data-loose': loose ? '' : undefined,
    'data-wide-numbers': /^ *\d{3}/.test(items.at(-1)?.raw ?? '') ? '' : undefined,
  };
  const children = items.map((item) => renderItem(item, context, depth + 1));
  return h(ordered ? 'ol' : 'ul', attributes, children);
}

function renderItem(item: Tokens.ListItem, context: RenderContext, depth: number): ViewElement {
  const blocks = renderBlocks(item.tokens, context, depth);
  if (!item.task) return h('li', {}, blocks);
  const checkbox = h('input', {
    type: 'checkbox',
    disabled: '',
    checked: item.checked ? '' : undefined,
    'aria-label': context.labels.task,
  });
  return h('li', { class: 'md-task' }, [checkbox, ...blocks]);
}

/** A cell of up to this many characters stays on one line. */
const SHORT_CELL = 20;

function renderTable({ header, rows }: Tokens.Table, context: RenderContext): ViewElement {
  const cell = ({ header, align, text, tokens }: Tokens.TableCell): ViewElement =>
    h(
      header && tokens.length ? 'th' : 'td',
      {
        'data-align': align ?? undefined,
        class: text.length > SHORT_CELL ? 'md-prose' : undefined,
      },
      renderInline(tokens, context),
    );
  const row = (cells: Tokens.TableCell[]): ViewElement => h('tr', {}, cells.map(cell));
  const table = h('table', {}, [
    h('thead', {}, [row(header)]),
    ...inGroups(rows).map((group) => h('tbody', {}, group.map(row))),
  ]);
  return { ...table, adjust: markIfLong };
}

/** A `:has()` selector could tell this too, but would restyle every row as each is added. */
function markIfLong(table: Element): void {
  table.toggleAttribute('data-long', table.children.length > 1 + LONG_TABLE_GROUPS);
}
