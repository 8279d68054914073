import { Injectable, signal } from '@angular/core';
import type { Interrupt } from 'ngx-sortie';

/** Which interrupts a chat's transcript is showing, so that the chat can show the rest at its end. */
@Injectable()
export class PlacedInterrupts {
  private readonly places = signal<readonly { readonly interrupt: Interrupt }[]>([]);

  has(interrupt: Interrupt): boolean {
    return this.places().some((place) => place.interrupt === interrupt);
  }

  /** Notes that it is shown, and returns what notes that it no longer is. */
  add(interrupt: Interrupt): () => void {
    const place = { interrupt };
    this.places.update((all) => [...all, place]);
    return () => this.places.update((all) => all.filter((each) => each !== place));
  }
}
