import { InjectionToken, type Signal } from '@angular/core';

/** Claims links and file paths in markdown, and opens them in place of the browser. */
export interface MarkdownLinkHandler {
  /** The files that a link, inline code or bare text may name. Their mentions become links. */
  readonly paths?: Signal<readonly string[]>;
  /** Whether to claim a link that names none of `paths`, whatever its scheme. */
  claims?(href: string): boolean;
  /** Is told of a click, with the entry of `paths` or the claimed `href`. */
  open(target: string): void;
}

/** Provide this above a `<sortie-markdown>` to handle some of its links yourself. */
export const MARKDOWN_LINK_HANDLER = new InjectionToken<MarkdownLinkHandler>(
  'MARKDOWN_LINK_HANDLER',
);
