import type { createLowlight } from 'lowlight';
import { Lazy } from '../lazy';
import { withModule, type RenderHost } from './context';
import { h, textOf, type ViewNode } from './nodes';
import { Patcher } from './patcher';

type Lowlight = ReturnType<typeof createLowlight>;
type Highlighted = ReturnType<Lowlight['highlight']>['children'][number];

/** Some lines of a code block. */
export interface Lines {
  readonly text: string;
  readonly language: string;
}

interface Drawn extends Lines {
  /** The unfinished comment or string that these lines were coloured as continuing. */
  before?: string;
  /** The one that they leave unfinished. */
  after?: string;
}

/** Longer groups stay plain: some grammars take quadratic time on a long line. */
const MAX_LENGTH = 8000;
const grammars = new Lazy(() => import('./grammars'));
const drawn = new WeakMap<Element, Drawn>();
const patcher = new Patcher();

/** Shows lines of code, and colours them at once if `eager`, or else as they near the viewport. */
export function drawLines(element: Element, lines: Lines, eager: boolean, host: RenderHost): void {
  const old = drawn.get(element);
  if (old?.text === lines.text && old.language === lines.language) return;
  const state: Drawn = { ...lines };
  drawn.set(element, state);
  const colourable = host.inBrowser && lines.language && lines.text.length <= MAX_LENGTH;
  const colourSoon = (): void =>
    withModule(host, grammars, ({ lowlight }) => colour(element, lowlight));
  if (colourable && (eager || old?.after !== undefined)) {
    // A new element has no siblings yet, and its first colouring must know what precedes it.
    if (element.parentNode || !grammars.value) colourSoon();
    else queueMicrotask(colourSoon);
  } else if (colourable) {
    element.addEventListener('contentvisibilityautostatechange', (event) => {
      if ('skipped' in event && !event.skipped) colourSoon();
    });
  }
  if (state.after === undefined) patcher.patch(element, [lines.text]);
}

function colour(element: Element, lowlight: Lowlight): void {
  const state = drawn.get(element);
  const previous = element.previousElementSibling;
  const before = (previous && drawn.get(previous)?.after) ?? '';
  if (!state || state.before === before) return;
  const coloured = colourLines(state, before, lowlight);
  if (!coloured) return;
  state.before = before;
  state.after = coloured.after;
  patcher.patch(element, coloured.nodes);
  const next = element.nextElementSibling;
  if (next && drawn.get(next)?.after !== undefined) colour(next, lowlight);
}

/** Colours lines that continue the comment or string `before`, and tells what they leave open. */
export function colourLines(
  { text, language }: Lines,
  before: string,
  lowlight: Lowlight,
): { nodes: ViewNode[]; after: string } | undefined {
  if (text.length > MAX_LENGTH || !lowlight.registered(language)) return undefined;
  const nodes = lowlight.highlight(language, before + text).children.map(toViewNode);
  // A token that takes in the last line break goes on in the next group; its first line opens it.
  const last = nodes.at(-1) ?? '';
  const after = typeof last === 'string' ? '' : (/^.*\n/.exec(textOf([last]))?.[0] ?? '');
  return { nodes: dropText(nodes, before.length), after };
}

function toViewNode(node: Highlighted): ViewNode {
  if (node.type !== 'element') return node.type === 'text' ? node.value : '';
  const classes = ['md-token', node.properties['className']].flat().join(' ');
  return h('span', { class: classes }, node.children.map(toViewNode));
}

function dropText(nodes: readonly ViewNode[], length: number): ViewNode[] {
  return nodes.flatMap((node) => {
    const dropped = length;
    if (dropped <= 0) return node;
    length -= textOf([node]).length;
    if (length >= 0) return [];
    return typeof node === 'string'
      ? node.slice(dropped)
      : { ...node, children: dropText(node.children, dropped) };
  });
}
