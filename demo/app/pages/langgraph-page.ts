import { ChangeDetectionStrategy, Component, resource } from '@angular/core';
import { provideDraftStorage } from 'ngx-sortie/chat';
import { provideAgent } from 'ngx-sortie/langgraph';
import { threadInUrl } from 'ngx-sortie/router';
import suggestions from '../../agents/shared/suggestions.json';
import { browserTools } from '../desk/browser-tools';
import { desk } from '../desk/definition';
import type { DeskInfo } from '../desk/desk-info';
import { Workspace } from '../desk/workspace';

/** The desk on a LangGraph server. */
@Component({
  selector: 'desk-langgraph-page',
  imports: [Workspace],
  providers: [
    provideAgent(() => ({
      apiUrl: '/api',
      assistantId: 'dispatch',
      definition: desk,
      browserTools,
      ...threadInUrl(),
    })),
    provideDraftStorage({ scope: 'langgraph' }),
  ],
  template: `
    <desk-workspace
      [suggestions]="suggestions"
      [info]="info.hasValue() ? info.value() : undefined"
    />
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export default class LangGraphPage {
  protected readonly suggestions = Object.values(suggestions);
  protected readonly info = resource({
    loader: async (): Promise<DeskInfo | undefined> => {
      const response = await fetch('/api/desk');
      return response.ok ? response.json() : undefined;
    },
  });
}
