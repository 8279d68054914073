import { inject, InjectionToken, type Provider } from '@angular/core';
import type { ConfigOrFactory } from 'ngx-sortie';
import { DEFAULT_MARKDOWN_LABELS, MARKDOWN_LABELS, type MarkdownLabels } from 'ngx-sortie/markdown';
import { ENGLISH } from './english';

/** Every string that the chat shows or announces. */
export interface ChatStrings extends Readonly<typeof ENGLISH> {
  /** The labels of code blocks, tables and formulas. */
  readonly markdown?: Partial<MarkdownLabels>;
}

/** The strings in use. Change them with `provideChatStrings`. */
export const CHAT_STRINGS = new InjectionToken<ChatStrings>('CHAT_STRINGS', {
  factory: () => ENGLISH,
});

/** Replaces some or all of the strings, for an application, a route or a component. */
export function provideChatStrings(strings: ConfigOrFactory<Partial<ChatStrings>>): Provider[] {
  const useFactory = (): ChatStrings => ({
    ...(inject(CHAT_STRINGS, { skipSelf: true, optional: true }) ?? ENGLISH),
    ...(typeof strings === 'function' ? strings() : strings),
  });
  const labels = (): MarkdownLabels => ({
    ...DEFAULT_MARKDOWN_LABELS,
    ...inject(MARKDOWN_LABELS, { skipSelf: true, optional: true }),
    ...inject(CHAT_STRINGS).markdown,
  });
  return [
    { provide: CHAT_STRINGS, useFactory },
    { provide: MARKDOWN_LABELS, useFactory: labels },
  ];
}
