import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { InterruptOf } from 'ngx-sortie/chat';
import type { Desk } from '../desk/definition';

/** Collects the result of the browser tool `choose_runway`. */
@Component({
  selector: 'desk-runway-picker',
  template: `
    @let call = interrupt();
    @if (call.kind === 'tool') {
      <fieldset>
        <legend>Choose a runway at {{ call.args.airport }}</legend>
        @for (runway of call.args.runways; track $index) {
          <button
            type="button"
            [attr.aria-disabled]="call.isAnswered()"
            (click)="call.answer(runway)"
          >
            {{ runway }}
          </button>
        }
      </fieldset>
    }
  `,
  styleUrl: './runway-picker.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class RunwayPicker {
  readonly interrupt = input.required<InterruptOf<Desk, 'choose_runway'>>();
}
