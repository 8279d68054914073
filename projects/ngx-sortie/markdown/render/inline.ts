import type { MarkedToken, Token, Tokens } from 'marked';
import type { FootnoteMarkToken } from '../parse/footnote-syntax';
import type { ElementToken } from '../parse/inert-elements';
import type { MathToken } from '../parse/math-syntax';
import { splitRuns } from '../parse/runs';
import { claimedLink, withPathLinks } from './claimed';
import type { RenderContext } from './context';
import { renderFootnoteMark } from './footnotes';
import { renderMath } from './math';
import { h, textOf, type ViewNode } from './nodes';

type InlineToken = MarkedToken | MathToken | ElementToken | FootnoteMarkToken;

const SAFE_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:'];
/** A link such as `[^1](https://example.org)` is drawn as a small numbered mark. */
const CITATION_LABEL = /^\^(\d{1,4})$/;

/** Describes the content of a paragraph. A very long one comes in runs that can be frozen. */
export function renderProse(tokens: Token[], context: RenderContext): ViewNode[] {
  return splitRuns(tokens).flatMap((run, index) => {
    const nodes = renderInline(run, context);
    return index ? h('span', { class: 'md-run' }, nodes) : nodes;
  });
}

/** Describes inline tokens, joining adjacent text. */
export function renderInline(tokens: Token[], context: RenderContext, inLink = false): ViewNode[] {
  const nodes: ViewNode[] = [];
  for (const token of tokens) {
    const rendered = renderToken(token as InlineToken, context, inLink);
    for (const node of Array.isArray(rendered) ? rendered : [rendered]) {
      const last = nodes.at(-1);
      if (typeof node === 'string' && typeof last === 'string') nodes[nodes.length - 1] += node;
      else if (node) nodes.push(node);
    }
  }
  return withLineBreaks(nodes);
}

/** A model that starts a new line means one. A break or a displayed formula has made it already. */
function withLineBreaks(nodes: ViewNode[]): ViewNode[] {
  return nodes.flatMap((node, index) => {
    if (typeof node !== 'string' || !node.includes('\n')) return node;
    return node.split(/(?=\n)/).flatMap((line, at, lines) => {
      const isBroken =
        (at === 0 && endsLine(nodes[index - 1])) ||
        (line === '\n' && at === lines.length - 1 && endsLine(nodes[index + 1]));
      return line.startsWith('\n') && !isBroken ? [h('br'), line] : line;
    });
  });
}

function endsLine(node: ViewNode | undefined): boolean {
  if (typeof node !== 'object') return false;
  return node.tag === 'br' || !!node.attributes['class']?.includes('md-display');
}

function renderToken(
  token: InlineToken,
  context: RenderContext,
  inLink: boolean,
): ViewNode | ViewNode[] {
  const claims = inLink ? undefined : context.claims;
  switch (token.type) {
    case 'text': {
      // `text` has its numeric references decoded already, and would be decoded twice.
      const text = context.decode(token.raw);
      return claims ? withPathLinks(text, claims) : text;
    }
    case 'escape':
      return token.text;
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, {}, renderInline(token.tokens, context, inLink));
    case 'element':
      return h(token.tag, {}, renderInline(token.tokens, context, inLink));
    case 'footnote-mark':
      return renderFootnoteMark(token, context, inLink);
    case 'codespan': {
      const code = h('code', {}, [token.text]);
      const path = claims?.path(token.text);
      return claims && path ? claimedLink(path, [code], claims) : code;
    }
    case 'br':
      return h('br');
    case 'checkbox':
      return [];
    case 'math':
      return renderMath(token, context);
    case 'link': {
      if (token.autolink) return inLink ? token.text : link(token.href, [token.text], context);
      const mark = CITATION_LABEL.exec(token.text)?.[1];
      if (mark) {
        const number = link(context.decode(token.href), [mark], context, titleOf(token, context));
        return h('sup', { class: 'md-citation' }, number);
      }
      const label = renderInline(token.tokens, context, true);
      return link(context.decode(token.href), label, context, titleOf(token, context));
    }
    case 'image':
      return image(token, textOf(renderInline(token.tokens, context, true)), context, inLink);
    default:
      return token.raw;
  }
}

function link(href: string, label: ViewNode[], context: RenderContext, title?: string): ViewNode[] {
  const { claims, outlets } = context;
  const content = label.length ? label : [href];
  const target = claims?.link(href);
  if (claims && target) return [claimedLink(target, content, claims)];
  const attributes = { href, title, target: '_blank', rel: 'noopener noreferrer' };
  const fallback = isSafe(href) ? [h('a', attributes, content)] : label;
  const custom = outlets?.describe('link', href, { value: href, content, fallback });
  return custom ? [custom] : fallback;
}

function isSafe(href: string): boolean {
  const base = 'https://relative';
  return (
    !!href && URL.canParse(href, base) && SAFE_PROTOCOLS.includes(new URL(href, base).protocol)
  );
}

function image(
  token: Tokens.Image,
  alt: string,
  context: RenderContext,
  inLink: boolean,
): ViewNode | ViewNode[] {
  const src = context.decode(token.href);
  const title = titleOf(token, context);
  if (src && context.allowsImage(src)) {
    return h('img', { loading: 'lazy', referrerpolicy: 'no-referrer', alt, title, src });
  }
  const { image } = context.labels;
  const placeholder = h('span', { class: 'md-image' }, [alt ? `${image}: ${alt}` : image]);
  // The reader should see where a click would send them.
  return inLink ? placeholder : link(src, [placeholder], context, src);
}

function titleOf(
  { title }: Tokens.Link | Tokens.Image,
  context: RenderContext,
): string | undefined {
  return title ? context.decode(title) : undefined;
}
