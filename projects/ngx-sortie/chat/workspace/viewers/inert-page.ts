import { parse, type DefaultTreeAdapterTypes as Html } from 'parse5';

const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";
/** Elements that run or fetch something, or could change an attribute into one that does. */
const DROPPED_ELEMENTS = /^(script|link|meta|base|i?frame|fencedframe|object|embed|set|animate)$/;
const DROPPED_ATTRIBUTES = /^(on.*|srcset|poster|background|ping|(form)?action|autofocus)$/;
const MAX_DEPTH = 200;

/**
 * Draws HTML in the document of a frame whose sandbox forbids scripts. A policy in that document
 * forbids every request, and links lose their targets, since following one is a request too.
 *
 * It builds nodes and style sheets, where `srcdoc` would break Trusted Types and lose its styles
 * to the content security policy that the frame inherits.
 */
export function drawInertPage(html: string, view: Window & typeof globalThis): void {
  const { document } = view;
  const policy = document.createElement('meta');
  policy.httpEquiv = 'Content-Security-Policy';
  policy.content = POLICY;
  document.head.append(policy);

  const sheets: CSSStyleSheet[] = [];
  const build = (node: Html.ChildNode, depth: number): (Node | string)[] => {
    if ('value' in node) return [node.value];
    if (!('tagName' in node) || depth > MAX_DEPTH) return [];
    const { tagName, namespaceURI, attrs } = node;
    if (DROPPED_ELEMENTS.test(tagName)) return [];
    const children = node.childNodes.flatMap((child) => build(child, depth + 1));
    if (tagName === 'style') {
      const sheet = new view.CSSStyleSheet();
      sheet.replaceSync(children.filter((child) => typeof child === 'string').join(''));
      sheets.push(sheet);
      return [];
    }
    if (!/^[a-z][\w-]*$/i.test(tagName)) return children;
    const element = document.createElementNS(namespaceURI, tagName) as HTMLElement;
    for (const { name, value } of attrs) {
      if (name === 'style') element.style.cssText = value;
      else if (isInert(tagName, name, value)) element.setAttribute(name, value);
    }
    for (const child of children) element.append(child);
    return [element];
  };
  const tree = parse(html, { scriptingEnabled: false });
  document.documentElement.replaceWith(...tree.childNodes.flatMap((node) => build(node, 0)));
  document.adoptedStyleSheets = sheets;
}

function isInert(tagName: string, name: string, value: string): boolean {
  if (!/^[a-z][\w-]*$/i.test(name) || DROPPED_ATTRIBUTES.test(name)) return false;
  if (name !== 'src' && name !== 'href') return true;
  if (/^(img|image)$/.test(tagName)) return value.startsWith('data:image/');
  return /^(use|textPath)$/.test(tagName) && value.startsWith('#');
}
