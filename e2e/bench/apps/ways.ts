// The ways to use the library other than <chat> on LangGraph. `?way=` picks one.
import { ChangeDetectionStrategy, Component, computed, signal } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { injectAgent } from 'ngx-sortie';
import { provideAgUiAgent } from 'ngx-sortie/ag-ui';
import { Chat, ChatSubagents } from 'ngx-sortie/chat';
import { provideAgent } from 'ngx-sortie/langgraph';
import { Markdown } from 'ngx-sortie/markdown';
import { API_URL, ASSISTANT_ID, threadInAddress } from './address';
import { streamText } from './text-stream';

const way = new URLSearchParams(location.search).get('way');

@Component({
  selector: 'bench-root',
  imports: [Chat, ChatSubagents, Markdown],
  templateUrl: './ways.html',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class App {
  protected readonly way = way;
  protected readonly agent = injectAgent();
  protected readonly text = signal('');
  protected readonly isStreaming = signal(false);
  protected readonly answers = computed(() =>
    this.agent.messages().filter(({ role }) => role === 'assistant'),
  );

  protected async send(message: string): Promise<void> {
    if (way !== 'markdown') return this.agent.submit({ message });
    this.isStreaming.set(true);
    await streamText(message, ({ content }) => this.text.update((text) => text + content));
    this.isStreaming.set(false);
  }
}

const threadId = way === 'markdown' ? null : threadInAddress();
void bootstrapApplication(App, {
  providers:
    way === 'ag-ui'
      ? provideAgUiAgent({ url: `${API_URL}/ag-ui/${threadId}` })
      : provideAgent({ apiUrl: API_URL, assistantId: ASSISTANT_ID, threadId }),
});
