import { Directive, ElementRef, inject } from '@angular/core';

/**
 * Drops the second click of a double click on the buttons in its host. The first click often puts
 * another button in the same place, such as Stop in place of Send.
 */
@Directive({ selector: '[chatSingleClick]' })
export class SingleClick {
  constructor() {
    const drop = (event: MouseEvent): void => {
      if (event.detail < 2 || !(event.target as Element).closest('button')) return;
      event.stopPropagation();
      event.preventDefault();
    };
    inject<ElementRef<HTMLElement>>(ElementRef).nativeElement.addEventListener('click', drop, true);
  }
}
