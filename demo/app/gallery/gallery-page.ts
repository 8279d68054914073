import { ChangeDetectionStrategy, Component, inject } from '@angular/core';
import { ActivatedRoute, RouterLink } from '@angular/router';
import { Chat } from 'ngx-sortie/chat';
import { provideAgent } from 'ngx-sortie/langgraph';
import { threadInUrl } from 'ngx-sortie/router';
import { EXAMPLES, type Example } from './examples';

const injectExample = (): Example => inject(ActivatedRoute).snapshot.data['example'];

/** A graph of another shape than the desk's, in a `<chat>` that is told nothing about it. */
@Component({
  selector: 'desk-gallery-page',
  imports: [Chat, RouterLink],
  providers: [
    provideAgent(() => ({
      apiUrl: '/api',
      assistantId: `gallery-${injectExample().id}`,
      ...threadInUrl(),
    })),
  ],
  template: `
    <nav aria-label="Graphs">
      @for (each of examples; track each.id) {
        <a
          [routerLink]="['/gallery', each.id]"
          [attr.aria-current]="each === example ? 'page' : null"
        >
          {{ each.label }}
        </a>
      }
    </nav>
    <chat [suggestions]="example.prompts" [attachments]="false">
      <div welcome>
        <h2>{{ example.label }}</h2>
        <p>
          <bdi>{{ example.description }}</bdi>
        </p>
      </div>
      <bdi footer>The graph is real. Its model plays a fixed script, whatever you ask.</bdi>
    </chat>
  `,
  styleUrl: './gallery-page.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class GalleryPage {
  protected readonly examples = EXAMPLES;
  protected readonly example = injectExample();
}
