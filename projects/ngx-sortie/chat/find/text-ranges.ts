/** Text that is no part of the conversation: labels for screen readers, and controls. */
const NEVER_SEARCHED = '.sortie-hidden, .sortie-button, chat-turn-actions, math, style, textarea';
const BLOCKS = 'p, div, li, dt, dd, td, th, pre, br, button, h1, h2, h3, h4, h5, h6';
/** More marks than this would slow the page, and help nobody. */
const MOST_RANGES = 5000;

/** Where a pattern matches the text under an element, also across inline elements. */
export function textRanges(root: Element, pattern: RegExp, skipped?: string): Range[] {
  const selector = skipped ? `${NEVER_SEARCHED}, ${skipped}` : NEVER_SEARCHED;
  const nodes: { node: Text; start: number }[] = [];
  let text = '';
  const read = (parent: Element): void => {
    for (const node of parent.childNodes) {
      if (node instanceof Text) {
        nodes.push({ node, start: text.length });
        text += node.data;
      } else if (node instanceof Element && !node.matches(selector)) {
        const gap = node.matches(BLOCKS) ? '\n' : '';
        text += gap;
        read(node);
        text += gap;
      }
    }
  };
  read(root);

  let at = 0;
  const pointAt = (offset: number, isEnd: boolean): [Node, number] => {
    while ((nodes[at + 1]?.start ?? Infinity) <= offset - (isEnd ? 1 : 0)) at++;
    const found = nodes[at];
    return found ? [found.node, offset - found.start] : [root, 0];
  };
  const ranges: Range[] = [];
  for (const match of text.matchAll(pattern)) {
    const range = root.ownerDocument.createRange();
    range.setStart(...pointAt(match.index, false));
    range.setEnd(...pointAt(match.index + match[0].length, true));
    if (ranges.push(range) === MOST_RANGES) break;
  }
  return ranges;
}
