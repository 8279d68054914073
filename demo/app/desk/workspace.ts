import { ChangeDetectionStrategy, Component, input, signal } from '@angular/core';
import { injectAgent } from 'ngx-sortie';
import { Chat, ChatThreads, type Feedback, type Suggestion } from 'ngx-sortie/chat';
import { Inspector, recordEvents } from 'ngx-sortie/devtools';
import { deskViews } from '../cards/views';
import { CodeView } from '../code/code-view';
import { SERVER_NAMES, type DeskInfo } from './desk-info';
import { Sidebar } from './sidebar';

const VIEWS = ['Chat', 'Code', 'Inspector'] as const;

/** The chat, its code and its inspector, for whichever agent the page provides. */
@Component({
  selector: 'desk-workspace',
  imports: [Chat, ChatThreads, CodeView, Inspector, Sidebar],
  providers: [deskViews],
  templateUrl: './workspace.html',
  styleUrl: './workspace.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Workspace {
  readonly suggestions = input.required<readonly Suggestion[]>();
  readonly info = input<DeskInfo>();

  protected readonly views = VIEWS;
  protected readonly serverNames = SERVER_NAMES;
  protected readonly view = signal<(typeof VIEWS)[number]>('Chat');

  constructor() {
    // The inspector is made when its tab opens, and should see what happened before that.
    recordEvents(injectAgent());
  }

  protected rate(feedback: Feedback): void {
    console.info('An app would send this rating to its server:', feedback);
  }
}
