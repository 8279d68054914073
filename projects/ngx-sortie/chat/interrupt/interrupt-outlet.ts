import { ChangeDetectionStrategy, Component, effect, inject, input } from '@angular/core';
import type { Interrupt } from 'ngx-sortie';
import { ViewOutlet } from '../views/view-outlet';
import { ChatInterrupt } from './interrupt';
import { PlacedInterrupts } from './placed-interrupts';

/** An interrupt at its place in a transcript, in the app's view or the default one. */
@Component({
  selector: 'chat-interrupt-outlet',
  imports: [ChatInterrupt, ViewOutlet],
  template: '<chat-interrupt *chatView="interrupt()" [interrupt]="interrupt()" />',
  styles: ':host { display: block }',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class InterruptOutlet {
  readonly interrupt = input.required<Interrupt>();

  constructor() {
    const placed = inject(PlacedInterrupts, { optional: true });
    if (placed) effect((onCleanup) => onCleanup(placed.add(this.interrupt())));
  }
}
