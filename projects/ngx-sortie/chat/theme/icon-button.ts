import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { ChatIcon, type IconName } from './icon';

/** A button that shows an icon, and says its title to assistive technology and on hover. */
@Component({
  selector: 'button[chatButton]',
  imports: [ChatIcon],
  template: '<svg [chatIcon]="chatButton()" />',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    type: 'button',
    class: 'sortie-icon-button',
    '[attr.aria-label]': 'title()',
    '[title]': 'hint() ?? title()',
  },
})
export class IconButton {
  readonly chatButton = input.required<IconName>();
  readonly title = input.required<string>();
  readonly hint = input<string>();
}
