import { ChangeDetectionStrategy, Component, inject } from '@angular/core';
import {
  RouterLink,
  RouterLinkActive,
  RouterOutlet,
  type IsActiveMatchOptions,
} from '@angular/router';
import { Appearance } from './appearance';

/** The header, and the open page below it. */
@Component({
  selector: 'desk-root',
  imports: [RouterLink, RouterLinkActive, RouterOutlet],
  templateUrl: './shell.html',
  styleUrl: './shell.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Shell {
  protected readonly appearance = inject(Appearance);
  protected readonly pages = [
    { path: '/', label: 'LangGraph' },
    { path: '/tanstack', label: 'TanStack' },
    { path: '/popup', label: 'Popup' },
    { path: '/gallery', label: 'Gallery' },
  ];
  protected readonly samePath: IsActiveMatchOptions = {
    paths: 'exact',
    queryParams: 'ignored',
    matrixParams: 'ignored',
    fragment: 'ignored',
  };
  protected readonly samePathOrBelow: IsActiveMatchOptions = { ...this.samePath, paths: 'subset' };
}
