import { Clipboard } from '@angular/cdk/clipboard';
import { isPlatformBrowser } from '@angular/common';
import {
  ElementRef,
  inject,
  PendingTasks,
  PLATFORM_ID,
  runInInjectionContext,
  type Injector,
} from '@angular/core';
import { Claims } from './claims';
import { ComponentOutlets } from './component-outlets';
import { CUSTOM_VIEWS } from './custom-views';
import { injectImagePolicy } from './image-policy';
import { DEFAULT_MARKDOWN_LABELS, MARKDOWN_LABELS } from './labels';
import { MARKDOWN_LINK_HANDLER } from './link-handler';
import { MarkdownView } from './markdown-view';
import { MarkdownStyles } from './styles';

/** Makes the view of the `<sortie-markdown>` that `injector` belongs to. */
export function createView(injector: Injector): MarkdownView {
  return runInInjectionContext(injector, () => {
    inject(MarkdownStyles);
    const tasks = inject(PendingTasks);
    const clipboard = inject(Clipboard);
    const handler = inject(MARKDOWN_LINK_HANDLER, { optional: true });
    const views = inject(CUSTOM_VIEWS, { optional: true });
    const root = inject<ElementRef<Element>>(ElementRef).nativeElement;
    const inBrowser = isPlatformBrowser(inject(PLATFORM_ID));
    return new MarkdownView(root, {
      labels: { ...DEFAULT_MARKDOWN_LABELS, ...inject(MARKDOWN_LABELS) },
      inBrowser,
      outlets: views && inBrowser ? new ComponentOutlets(root, views) : undefined,
      claims: handler ? new Claims(handler) : undefined,
      allowsImage: injectImagePolicy(),
      copy: (text) => clipboard.copy(text),
      waitFor: (work) => tasks.run(() => work),
    });
  });
}
