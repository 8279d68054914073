import { ChangeDetectionStrategy, Component, input } from '@angular/core';

const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18';

const PATHS = {
  alert: `${RING}M12 8v4.5M12 16v.01`,
  attach: 'M20 11.5l-8 8a5 5 0 0 1-7-7l8-8a3.3 3.3 0 0 1 4.8 4.7l-8 8a1.7 1.7 0 0 1-2.4-2.4L15 7',
  bottom: 'M12 5v14M6 13l6 6 6-6',
  branch: 'M6 4v16M6 15c0-4 12-1 12-8V4M15 7l3-3 3 3',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  clock: `${RING}M12 7.5V12l3 2`,
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M11 9h7q2 0 2 2v7q0 2-2 2h-7q-2 0-2-2v-7q0-2 2-2M15 5q0-1-2-1H6Q4 4 4 6v7q0 2 1 2',
  down: 'M7 10l5 5 5-5',
  edit: 'M4 20l1-4.5L16 4.5a2.4 2.4 0 0 1 3.5 3.5L8.5 19z',
  file: 'M14 3H7Q5 3 5 5v14q0 2 2 2h10q2 0 2-2V8zM14 3v5h5',
  menu: 'M4 7h16M4 12h16M4 17h10',
  next: 'M10 7l5 5-5 5',
  offline: 'M3 3l18 18M9 6a6 6 0 0 1 9 4 4 4 0 0 1 3 6M17 18H7a4.5 4.5 0 0 1-1-9',
  panel: 'M5 4h14q2 0 2 2v12q0 2-2 2H5q-2 0-2-2V6q0-2 2-2M15 4v16',
  pause: 'M9 6v12M15 6v12',
  previous: 'M14 7l-5 5 5 5',
  question: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2Q12 12.3 12 13.5M12 16.5v.01`,
  retry: 'M20 4v5h-5M19.5 9A8 8 0 1 0 20 13',
  search: 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M16 16l4.5 4.5',
  send: 'M12 19V5M6 11l6-6 6 6',
  sortie: 'M21 3L3 10.5l7.5 3 3 7.5zM10.5 13.5L21 3',
  stop: 'M8 7h8q1 0 1 1v8q0 1-1 1H8q-1 0-1-1V8q0-1 1-1',
  thumb: 'M8 10v10H4V10zM8 10l4-7q3 .5 2 4l-.5 2H19q2 .3 1.7 2.5l-1.4 6.5q-.5 2-2.3 2H8',
};

export type IconName = keyof typeof PATHS;

/** A decorative line icon. */
@Component({
  selector: 'svg[chatIcon]',
  template: '<svg:path [attr.d]="paths[chatIcon()]" />',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'sortie-icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
})
export class ChatIcon {
  readonly chatIcon = input.required<IconName>();

  protected readonly paths = PATHS;
}
