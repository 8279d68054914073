import { ChangeDetectionStrategy, Component, computed, input, linkedSignal } from '@angular/core';
import { fencedCode, Markdown } from 'ngx-sortie/markdown';
import type { Server } from '../desk/desk-info';
import { SOURCES } from './sources';

/** The files that make this page, as they were when it was built. */
@Component({
  selector: 'desk-code',
  imports: [Markdown],
  template: `
    <nav aria-label="Files">
      @for (group of groups(); track group.title) {
        <h2 class="desk-heading">{{ group.title }}</h2>
        @for (file of group.files; track file.path) {
          <button
            type="button"
            [attr.aria-current]="file === open() || null"
            (click)="open.set(file)"
          >
            {{ file.path.split('/').at(-1) }}
          </button>
        }
      }
    </nav>
    @for (file of [open()]; track file.path) {
      <section tabindex="0" dir="ltr" [attr.aria-label]="file.path">
        <p>{{ file.path }}</p>
        <sortie-markdown [text]="code()" />
      </section>
    }
  `,
  styleUrl: './code-view.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class CodeView {
  readonly server = input.required<Server>();

  protected readonly groups = computed(() => SOURCES[this.server()]);
  protected readonly open = linkedSignal(() => this.groups()[0].files[0]);
  protected readonly code = computed(() => {
    const { path, text } = this.open();
    return fencedCode(text, path.split('.').at(-1));
  });
}
