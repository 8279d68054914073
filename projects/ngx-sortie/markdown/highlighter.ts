import { EnvironmentInjector, inject } from '@angular/core';

/** A piece of a line of code, in one colour. */
export interface CodeToken {
  /** The characters, with no line break. */
  readonly text: string;
  /** The classes that colour it, anywhere on the page. Empty for plain text. */
  readonly className: string;
}

/** Splits code into lines of tokens. `language` is a name or a file extension. */
export type Highlighter = (code: string, language: string) => Promise<CodeToken[][]>;

/** Returns markdown's highlighter, which is fetched on its first call. */
export function injectHighlighter(): Highlighter {
  const injector = inject(EnvironmentInjector);
  return async (code, language) => {
    const { highlightLines } = await import('./highlight-lines');
    return highlightLines(code, language, injector);
  };
}
