import { signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { UiPart } from '../model/message';

/** A part that the app draws with a component of its own. */
export class UiNode implements UiPart {
  readonly type = 'ui';
  readonly props = signal<Readonly<Record<string, unknown>>>({}, { equal: dequal });

  constructor(
    readonly id: string,
    readonly name: string,
  ) {}
}
