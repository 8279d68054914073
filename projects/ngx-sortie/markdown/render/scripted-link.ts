import { h, type ViewElement, type ViewNode } from './nodes';

const wired = new WeakSet<Element>();

/** Describes a link that calls `follow`. It has no `href`, so the browser never follows it. */
export function scriptedLink(
  className: string,
  title: string,
  label: ViewNode[],
  follow: (link: HTMLElement) => void,
): ViewElement {
  const attributes = { class: className, role: 'link', tabindex: '0', title };
  return { ...h('a', attributes, label), adjust: (link) => wire(link as HTMLElement, follow) };
}

function wire(link: HTMLElement, follow: (link: HTMLElement) => void): void {
  if (wired.has(link)) return;
  wired.add(link);
  link.addEventListener('click', () => follow(link));
  link.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    // The focus may move to a button, which the same key would then press.
    event.preventDefault();
    follow(link);
  });
}
