import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { CHAT_STRINGS } from '../../strings/strings';
import { readAnsi } from './ansi';

const FIRST_LENGTH = 20_000;

/** A command with its output in colour, and its exit code. */
@Component({
  selector: 'chat-terminal',
  template: `
    <div class="screen" role="group" tabindex="0" [attr.aria-label]="strings.output">
      <pre class="command">{{ command() }}</pre>
      @if (left() > 0) {
        <button type="button" (click)="limit.set(limit() * 10)">
          {{ strings.showMore(left()) }}
        </button>
      }
      <samp>
        @for (run of runs(); track $index) {
          <span
            [class]="run.classes"
            [style.color]="run.color"
            [style.background-color]="run.background"
            >{{ run.text }}</span
          >
        }
      </samp>
    </div>
    @let code = exitCode();
    @if (code !== undefined) {
      <p [class.failed]="code !== 0">{{ strings.exitCode(code) }}</p>
    }
  `,
  styleUrl: './terminal.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { dir: 'ltr' },
})
export class Terminal {
  /** What was run. */
  readonly command = input.required<string>();
  /** What it printed, with its escape codes. */
  readonly output = input.required<string>();
  /** How it ended, if it has. */
  readonly exitCode = input<number>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly limit = signal(FIRST_LENGTH);
  /** How much is left out. It is the start, since a command says last what went wrong. */
  protected readonly left = computed(() => {
    const excess = this.output().length - this.limit();
    // A cut inside a line could leave half of an escape code.
    return excess > 0 ? this.output().indexOf('\n', excess) + 1 || excess : 0;
  });
  protected readonly runs = computed(() => readAnsi(this.output().slice(this.left())));
}
