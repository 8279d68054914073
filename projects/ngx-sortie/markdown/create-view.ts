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
import { injectImagePolicy } from './image-policy';
import { MARKDOWN_LABELS } from './labels';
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
    return new MarkdownView(inject<ElementRef<Element>>(ElementRef).nativeElement, {
      labels: inject(MARKDOWN_LABELS),
      inBrowser: isPlatformBrowser(inject(PLATFORM_ID)),
      claims: handler ? new Claims(handler) : undefined,
      allowsImage: injectImagePolicy(),
      copy: (text) => clipboard.copy(text),
      waitFor: (work) => tasks.run(() => work),
    });
  });
}
