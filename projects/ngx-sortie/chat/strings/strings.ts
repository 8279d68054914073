import { inject, InjectionToken, type Provider } from '@angular/core';
import type { ConfigOrFactory } from 'ngx-sortie';
import { MARKDOWN_LABELS, type MarkdownLabels } from 'ngx-sortie/markdown';
import { ENGLISH } from './english';

/** Every string that the chat shows or announces. */
export type ChatStrings = Readonly<typeof ENGLISH>;

/** The strings in use. Change them with `provideChatStrings`. */
export const CHAT_STRINGS = new InjectionToken<ChatStrings>('CHAT_STRINGS', {
  factory: () => ENGLISH,
});

/** Replaces some or all of the strings, for an application, a route or a component. */
export function provideChatStrings(
  strings: ConfigOrFactory<Partial<ChatStrings>>,
  markdown?: MarkdownLabels,
): Provider[] {
  const useFactory = (): ChatStrings => ({
    ...(inject(CHAT_STRINGS, { skipSelf: true, optional: true }) ?? ENGLISH),
    ...(typeof strings === 'function' ? strings() : strings),
  });
  return [
    { provide: CHAT_STRINGS, useFactory },
    markdown ? { provide: MARKDOWN_LABELS, useValue: markdown } : [],
  ];
}
