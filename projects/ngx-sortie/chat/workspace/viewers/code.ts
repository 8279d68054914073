import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  ViewEncapsulation,
} from '@angular/core';
import { fencedCode, Markdown } from 'ngx-sortie/markdown';

/** Highlighted text with no frame around it. */
@Component({
  selector: 'chat-code',
  imports: [Markdown],
  template: '<sortie-markdown [text]="markdown()" [streaming]="streaming()" />',
  styles: `
    chat-code {
      display: block;
    }
    chat-code > sortie-markdown .md-code,
    chat-code > sortie-markdown .md-code .md-code-body {
      margin: 0;
      padding: 0;
      border: 0;
      border-radius: 0;
      background: none;
    }
    chat-code > sortie-markdown .md-code .md-code-header {
      display: none;
    }
    chat-code > sortie-markdown .md-code .md-lines {
      width: auto;
      min-width: 0;
      padding: 0;
      overflow-wrap: anywhere;
      white-space: pre-wrap;
    }
  `,
  // Markdown builds its content outside any template, where emulated encapsulation does not reach.
  encapsulation: ViewEncapsulation.None,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Code {
  /** The text. */
  readonly text = input.required<string>();
  /** A language's name or extension. */
  readonly language = input('');
  /** Whether more is coming. */
  readonly streaming = input(false);

  /** An open fence lets the text grow at its end, which costs only the work for what was added. */
  protected readonly markdown = computed(() => {
    const fenced = fencedCode(this.text(), this.language());
    return this.streaming() ? fenced.slice(0, fenced.lastIndexOf('\n')) : fenced;
  });
}
