import {
  ChangeDetectionStrategy,
  Component,
  computed,
  forwardRef,
  inject,
  input,
} from '@angular/core';
import type { Message, Part } from 'ngx-sortie';
import { Markdown } from 'ngx-sortie/markdown';
import { Citations } from '../parts/citations';
import { ChatMedia } from '../parts/media';
import { Plan } from '../parts/plan';
import { Aside } from '../parts/aside';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSubagent } from '../subagent/subagent';
import { ToolCalls } from '../tool-call/tool-calls';
import { keyOf, ViewOutlet } from '../views/view-outlet';
import { ViewScope } from '../views/view-scope';
import { toBlocks } from './blocks';

/** The parts of one message, each in the app's view or the default one. */
@Component({
  selector: 'chat-parts',
  imports: [
    Aside,
    ChatMedia,
    forwardRef(() => ChatSubagent),
    Citations,
    Markdown,
    forwardRef(() => Plan),
    ToolCalls,
    ViewOutlet,
  ],
  templateUrl: './parts.html',
  styleUrl: './parts.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class Parts {
  readonly message = input.required<Message>();
  readonly parts = input.required<readonly Part[]>();
  readonly isLive = input(false);

  private readonly views = inject(ViewScope, { optional: true });

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly blocks = computed(() =>
    toBlocks(this.parts(), (part) => this.views?.find(...keyOf(part)) !== undefined),
  );
}
