import { ChangeDetectionStrategy, Component, computed, resource, signal } from '@angular/core';
import { provideDraftStorage } from 'ngx-sortie/chat';
import { provideAgent } from 'ngx-sortie/langgraph';
import { threadInUrl } from 'ngx-sortie/router';
import suggestions from '../../agents/shared/suggestions.json';
import { browserTools } from '../desk/browser-tools';
import { desk } from '../desk/definition';
import type { DeskInfo } from '../desk/desk-info';
import { ModelPicker } from '../desk/model-picker';
import { Workspace } from '../desk/workspace';

/** The model that the user picked. Until then the server uses its default. */
const pickedModel = signal<string | undefined>(undefined);

/** The desk on a LangGraph server. */
@Component({
  selector: 'desk-langgraph-page',
  imports: [ModelPicker, Workspace],
  providers: [
    provideAgent(() => ({
      apiUrl: '/api',
      assistantId: 'dispatch',
      context: () => ({ model: pickedModel() }),
      definition: desk,
      browserTools,
      ...threadInUrl(),
    })),
    provideDraftStorage({ scope: 'langgraph' }),
  ],
  template: `
    @let desk = info();
    <desk-workspace [suggestions]="suggestions" [info]="desk">
      @if (desk && desk.models) {
        <desk-model-picker
          [models]="desk.models"
          [current]="desk.model"
          (picked)="pickedModel.set($event)"
        />
      }
    </desk-workspace>
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export default class LangGraphPage {
  protected readonly suggestions = Object.values(suggestions);
  protected readonly pickedModel = pickedModel;
  private readonly served = resource({
    loader: async (): Promise<DeskInfo | undefined> => {
      const response = await fetch('/api/desk');
      return response.ok ? response.json() : undefined;
    },
  });
  protected readonly info = computed(() => {
    const served = this.served.hasValue() ? this.served.value() : undefined;
    return served && { ...served, model: pickedModel() ?? served.model };
  });
}
