const CLASS = 'md-bundle';
/** Lists up to this long are left alone. */
const LONG_LIST = 200;
const BUNDLE_SIZE = 128;

/**
 * Moves finished items of a long list into a wrapper, which the browser passes over as one box
 * while the list grows. Returns the nodes that now stand in their place.
 */
export function bundle(items: ChildNode[]): ChildNode[] {
  const [first] = items;
  const list = first?.parentElement;
  if (first?.nodeName !== 'LI' || !list?.children[LONG_LIST]) return items;
  const previous = first.previousSibling;
  const hasRoom = previous?.nodeName === 'DIV' && previous.childNodes.length < BUNDLE_SIZE;
  const wrapper = hasRoom ? previous : list.insertBefore(createWrapper(list.ownerDocument), first);
  for (const item of items) wrapper.appendChild(item);
  return hasRoom ? [] : [wrapper];
}

/** Puts bundled items back among the children of `parent`. */
export function unbundle(parent: Element): void {
  for (const wrapper of Array.from(parent.children)) {
    if (wrapper.className === CLASS) wrapper.replaceWith(...Array.from(wrapper.childNodes));
  }
}

function createWrapper(document: Document): HTMLElement {
  const wrapper = document.createElement('div');
  wrapper.className = CLASS;
  wrapper.setAttribute('role', 'none');
  return wrapper;
}
