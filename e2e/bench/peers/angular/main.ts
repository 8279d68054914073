// A zoneless, OnPush Angular app on the SDK's client and ngx-markdown, with a signal per message.
import { ChangeDetectionStrategy, Component, signal, type WritableSignal } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { Client } from '@langchain/langgraph-sdk';
import { MarkdownComponent, provideMarkdown } from 'ngx-markdown';
import { API_URL, ASSISTANT_ID, threadInAddress } from '../../apps/address';
import type { PlainMessage } from '../../apps/text-stream';

interface Row {
  readonly type: string;
  readonly text: WritableSignal<string>;
  readonly cards: WritableSignal<WritableSignal<string>[]>;
}

const toRow = (type: string, text = ''): Row => ({ type, text: signal(text), cards: signal([]) });

@Component({
  selector: 'bench-root',
  imports: [MarkdownComponent],
  template: `
    <div class="viewport-of-page follows">
      <div class="thread">
        @for (row of rows(); track row) {
          @if (row.type === 'human') {
            <p>{{ row.text() }}</p>
          } @else {
            <markdown [data]="row.text()" />
            <div class="cards">
              @for (card of row.cards(); track card) {
                <markdown class="card" [data]="card()" />
              }
            </div>
          }
        }
      </div>
    </div>
    <input #box aria-label="Message" (keydown.enter)="send(box.value)" />
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class App {
  protected readonly rows = signal<Row[]>([]);

  private readonly client = new Client<{ messages: PlainMessage[] }>({
    apiUrl: API_URL,
    apiKey: null,
  });
  private readonly texts = new Map<string, WritableSignal<string>>();

  constructor() {
    void this.client.threads
      .getState(threadInAddress())
      .then(({ values }) =>
        this.rows.set(values.messages.map(({ type, content }) => toRow(type, content))),
      );
  }

  protected async send(content: string): Promise<void> {
    this.rows.update((rows) => [...rows, toRow('human', content)]);
    const stream = this.client.runs.stream(threadInAddress(), ASSISTANT_ID, {
      input: { messages: [{ type: 'human', content }] },
      streamMode: 'messages-tuple',
      streamSubgraphs: true,
    });
    for await (const { event, data } of stream) {
      if (!event.startsWith('messages')) continue;
      const [chunk] = data as unknown[] as PlainMessage[];
      if (chunk?.type !== 'ai' || !chunk.content) continue;
      const text = this.texts.get(chunk.id) ?? this.begin(chunk.id, event.includes('|'));
      text.update((known) => known + chunk.content);
    }
  }

  private begin(id: string, isChild: boolean): WritableSignal<string> {
    const row = toRow('ai');
    if (isChild) {
      this.rows()
        .at(-1)!
        .cards.update((cards) => [...cards, row.text]);
    } else this.rows.update((rows) => [...rows, row]);
    this.texts.set(id, row.text);
    return row.text;
  }
}

void bootstrapApplication(App, { providers: [provideMarkdown()] });
