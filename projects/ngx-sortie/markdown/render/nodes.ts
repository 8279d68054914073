/** A description of an element. */
export interface ViewElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly ViewNode[];
  /** Fills the element in place of `children`, which then only say what it stands for. */
  readonly draw?: (element: Element) => void;
  /** Runs once the element is filled, when it has its frozen children too. */
  readonly adjust?: (element: Element) => void;
}

/** A description of an element, or text. */
export type ViewNode = ViewElement | string;

/** How many blocks, lines or rows share an element, which the browser can lay out or skip as one. */
export const GROUP_SIZE = 32;

/** Describes an element. */
export function h(
  tag: string,
  attributes: ViewElement['attributes'] = {},
  children: readonly ViewNode[] = [],
  draw?: ViewElement['draw'],
): ViewElement {
  return { tag, attributes, children, draw };
}

/** The attributes of an area that scrolls, and so must be named and reachable by keyboard. */
export function scrollable(className: string, label: string): ViewElement['attributes'] {
  return { class: className, role: 'group', 'aria-label': label, tabindex: '0' };
}

/** Splits items into groups, of which the first already has `taken` places filled. */
export function inGroups<T>(items: readonly T[], taken = 0): T[][] {
  const groups: T[][] = [];
  for (let start = -taken; start < items.length; start += GROUP_SIZE) {
    groups.push(items.slice(Math.max(start, 0), start + GROUP_SIZE));
  }
  return groups;
}

/** The text of nodes, without their markup. */
export function textOf(nodes: readonly ViewNode[]): string {
  return nodes
    .map((node) =>
      typeof node === 'string' ? node : (node.attributes['alt'] ?? textOf(node.children)),
    )
    .join('');
}
