import { ElementRef, inject } from '@angular/core';

/**
 * Drops the second click of a double click on the buttons in a component. The first click often puts
 * another button in the same place, such as Stop in place of Send.
 */
export function dropDoubleClicks(): void {
  const drop = (event: MouseEvent): void => {
    if (event.detail < 2 || !(event.target as Element).closest('button')) return;
    event.stopPropagation();
    event.preventDefault();
  };
  inject<ElementRef<HTMLElement>>(ElementRef).nativeElement.addEventListener('click', drop, true);
}
