import { ChangeDetectionStrategy, Component, signal } from '@angular/core';
import { provideAgUiAgent } from 'ngx-sortie/ag-ui';
import { provideDraftStorage } from 'ngx-sortie/chat';
import { threadInUrl } from 'ngx-sortie/router';
import suggestions from '../../agents/tanstack/suggestions.json';
import { browserTools } from '../desk/browser-tools';
import { desk } from '../desk/definition';
import { Scenarios } from '../desk/scenarios';
import { Workspace } from '../desk/workspace';

/** The user's key for a model provider. It stays in memory. */
const providerKey = signal('');

/** The same desk on a TanStack AI server, over AG-UI. */
@Component({
  selector: 'desk-tanstack-page',
  imports: [Scenarios, Workspace],
  providers: [
    provideAgUiAgent(() => ({
      url: '/ag-ui/chat',
      cancelUrl: '/ag-ui/cancel',
      // The demo has one user, whose threads outlast the tab. An app passes the user's id as `owner`.
      storageKey: '/ag-ui/chat',
      followBackground: true,
      headers: () => ({ 'x-byok-skyfeed': providerKey() }),
      definition: desk,
      browserTools,
      ...threadInUrl(),
    })),
    provideDraftStorage({ scope: 'tanstack' }),
  ],
  template: `
    <desk-workspace [suggestions]="suggestions" [info]="{ server: 'tanstack', model: 'built-in' }">
      <label class="desk-heading">
        Provider key
        <input
          #field
          type="password"
          class="sortie-field"
          autocomplete="off"
          placeholder="Any text, then: Get the paid forecast"
          [value]="key()"
          (input)="key.set(field.value)"
        />
      </label>
      <desk-scenarios [scenarios]="others" />
    </desk-workspace>
  `,
  styles: 'input { margin-top: 6px; font-weight: 400 }',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export default class TanStackPage {
  protected readonly suggestions = Object.values(suggestions).slice(0, 6);
  protected readonly others = Object.values(suggestions).slice(this.suggestions.length);
  protected readonly key = providerKey;
}
