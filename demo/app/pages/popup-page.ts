import { ChangeDetectionStrategy, Component } from '@angular/core';
import { injectAgent } from 'ngx-sortie';
import { Chat, ChatPopup, ChatSubagents, provideChatStrings } from 'ngx-sortie/chat';
import { provideAgent } from 'ngx-sortie/langgraph';
import { threadInUrl } from 'ngx-sortie/router';
import airports from '../../agents/shared/airports.json';
import suggestions from '../../agents/shared/suggestions.json';
import { deskViews } from '../cards/views';
import { browserTools } from '../desk/browser-tools';
import { desk } from '../desk/definition';

/** An app's own page, with the chat in its corner and the live cards outside the transcript. */
@Component({
  selector: 'desk-popup-page',
  imports: [Chat, ChatPopup, ChatSubagents],
  providers: [
    provideAgent(() => ({
      apiUrl: '/api',
      assistantId: 'dispatch',
      definition: desk,
      browserTools,
      ...threadInUrl(),
    })),
    deskViews,
    provideChatStrings({ welcome: 'Where are we flying today?', placeholder: 'Ask the desk…' }),
  ],
  templateUrl: './popup-page.html',
  styleUrl: './popup-page.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export default class PopupPage {
  protected readonly agent = injectAgent();
  protected readonly airports = airports.slice(0, 6);
  protected readonly suggestions = [
    suggestions.fourCards,
    suggestions.approval,
    suggestions.runway,
  ];
}
