import { Component, provideZoneChangeDetection } from '@angular/core';
import { provideClientHydration } from '@angular/platform-browser';
import { Chat, provideChatStrings } from 'ngx-sortie/chat';
import { provideAgent } from 'ngx-sortie/langgraph';

/** The hardest host: rendered on a server, with zone.js, right to left, under a strict CSP. */
@Component({
  selector: 'strict-root',
  imports: [Chat],
  template: `<chat [suggestions]="['مرحبا']"><p sidebar>التفاصيل</p></chat>`,
})
export class App {}

export const providers = [
  provideZoneChangeDetection(),
  provideClientHydration(),
  provideAgent({ apiUrl: '/api', assistantId: 'dispatch' }),
  provideChatStrings({ welcome: 'كيف أساعدك؟', send: 'إرسال' }),
];
