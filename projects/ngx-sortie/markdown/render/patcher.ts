import { bundle, unbundle } from './bundles';
import type { ViewElement, ViewNode } from './nodes';

/** A run of siblings: `count` of them from `index`, under the element that `path` leads to. */
export interface NodeRange {
  readonly path: readonly number[];
  readonly index: number;
  readonly count: number;
}

/** Makes the DOM match a description, with the fewest changes, and steps over frozen nodes. */
export class Patcher {
  /** From the first node of each frozen run to its last. */
  private readonly runs = new Map<ChildNode, ChildNode>();
  private readonly parents = new Set<Node>();

  /** Patches the children of `parent` that are not frozen. */
  patch(parent: Element, nodes: readonly ViewNode[]): void {
    let current = this.skipFrozen(parent.firstChild);
    for (const node of nodes) {
      const next = current && this.skipFrozen(current.nextSibling);
      if (current) this.patchNode(current, node);
      else parent.appendChild(create(parent.ownerDocument, node, this));
      current = next;
    }
    while (current) {
      const next = this.skipFrozen(current.nextSibling);
      current.remove();
      current = next;
    }
  }

  /** Patches one node, or replaces it if it is of another kind. */
  patchNode(current: ChildNode, node: ViewNode): void {
    if (typeof node === 'string' && isText(current)) {
      patchText(current, node);
    } else if (typeof node !== 'string' && isElement(current) && isSameKind(current, node)) {
      this.fill(current, node);
    } else if (current.ownerDocument) {
      current.replaceWith(create(current.ownerDocument, node, this));
    }
  }

  /** Patches the attributes and the content of an element. */
  fill(element: Element, { attributes, children, draw, adjust }: ViewElement): void {
    for (const name in attributes) {
      const value = attributes[name];
      if (value === undefined) {
        // Frozen children may be the reason for an attribute, as with a loose list.
        if (!this.parents.has(element)) element.removeAttribute(name);
      } else if (element.getAttribute(name) !== value) {
        element.setAttribute(name, value);
      }
    }
    if (draw) draw(element);
    else this.patch(element, children);
    adjust?.(element);
  }

  /** Leaves nodes as they are from now on, so that descriptions can omit them. Returns them. */
  freeze(root: Node, { path, index, count }: NodeRange): ChildNode[] {
    const parent = path.reduce<Node>((node, step) => this.live(node)[step] ?? node, root);
    const nodes = this.live(parent).slice(index, index + count);
    for (const node of bundle(nodes)) this.runs.set(node, node);
    this.parents.add(parent);
    return nodes;
  }

  /** Thaws the children of each unfrozen element that is `depth` or more levels under `root`. */
  thaw(root: Node, depth: number): void {
    if (depth <= 0 && isElement(root) && this.parents.delete(root)) {
      for (let node = root.firstChild; node; node = node.nextSibling) this.runs.delete(node);
      unbundle(root);
    }
    for (const child of this.live(root)) this.thaw(child, depth - 1);
  }

  private live(parent: Node): ChildNode[] {
    const nodes: ChildNode[] = [];
    let node = this.skipFrozen(parent.firstChild);
    for (; node; node = this.skipFrozen(node.nextSibling)) nodes.push(node);
    return nodes;
  }

  /** Joins the runs that it crosses, so that the next crossing takes one step. */
  private skipFrozen(first: ChildNode | null): ChildNode | null {
    let node = first;
    let last: ChildNode | undefined;
    while (first && node && (last = this.runs.get(node))) {
      this.runs.delete(node);
      this.runs.set(first, last);
      node = last.nextSibling;
    }
    return node;
  }
}

function create(document: Document, node: ViewNode, patcher: Patcher): Node {
  if (typeof node === 'string') return document.createTextNode(node);
  const element = document.createElement(node.tag);
  patcher.fill(element, node);
  return element;
}

/** Leaves the unchanged start of the text alone, as assigning to it would clear a selection. */
function patchText(node: Text, text: string): void {
  const old = node.data;
  if (old === text) return;
  let same = 0;
  while (same < old.length && old.charCodeAt(same) === text.charCodeAt(same)) same++;
  node.replaceData(same, old.length - same, text.slice(same));
}

/** Elements of one tag and class are always described with the same attribute names. */
function isSameKind(element: Element, { tag, attributes }: ViewElement): boolean {
  return element.localName === tag && element.className === (attributes['class'] ?? '');
}

function isText(node: Node): node is Text {
  return node.nodeType === node.TEXT_NODE;
}

function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}
