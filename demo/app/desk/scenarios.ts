import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { injectAgent } from 'ngx-sortie';

/** The suggestions that the welcome screen has no room for. */
@Component({
  selector: 'desk-scenarios',
  template: `
    <details>
      <summary class="desk-heading">More to try</summary>
      @for (scenario of scenarios(); track scenario.title) {
        <button
          type="button"
          class="sortie-button sortie-quiet"
          [title]="scenario.message"
          (click)="agent.submit({ message: scenario.message })"
        >
          {{ scenario.title }}
        </button>
      }
    </details>
  `,
  styles: `
    summary {
      padding-block: 4px;
      cursor: pointer;
    }
    button {
      justify-content: start;
      width: 100%;
      font-weight: 400;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Scenarios {
  readonly scenarios = input.required<readonly { title: string; message: string }[]>();

  protected readonly agent = injectAgent();
}
