import { ChangeDetectionStrategy, Component, signal } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { Chat } from 'ngx-sortie/chat';
import { provideAgent } from 'ngx-sortie/langgraph';
import { API_URL, ASSISTANT_ID, threadInAddress } from './address';

@Component({
  selector: 'bench-root',
  imports: [Chat],
  template: '<chat />',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class App {}

const threadId = signal(threadInAddress() || null);
addEventListener('hashchange', () => threadId.set(threadInAddress()));

void bootstrapApplication(App, {
  providers: [provideAgent({ apiUrl: API_URL, assistantId: ASSISTANT_ID, threadId })],
});
