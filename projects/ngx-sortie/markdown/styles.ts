import {
  ChangeDetectionStrategy,
  Component,
  createComponent,
  DestroyRef,
  EnvironmentInjector,
  inject,
  Injectable,
  ViewEncapsulation,
} from '@angular/core';

@Component({
  selector: 'sortie-markdown-styles',
  template: '',
  styleUrls: ['./markdown.css', './code.css', './math.css'],
  // The content is built outside any template, where emulated encapsulation does not reach.
  encapsulation: ViewEncapsulation.None,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class StyleCarrier {}

/** Adds markdown's styles to the page when first injected, so that they load with the parser. */
@Injectable({ providedIn: 'root' })
export class MarkdownStyles {
  constructor() {
    const environmentInjector = inject(EnvironmentInjector);
    const carrier = createComponent(StyleCarrier, { environmentInjector });
    inject(DestroyRef).onDestroy(() => carrier.destroy());
  }
}
