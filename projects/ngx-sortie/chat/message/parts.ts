import {
  ChangeDetectionStrategy,
  Component,
  computed,
  forwardRef,
  inject,
  input,
} from '@angular/core';
import type { Agent, Message, Part } from 'ngx-sortie';
import { MessageRows } from '../messages/message-rows';
import { Answer } from '../parts/answer';
import { DataPart } from '../parts/data-part';
import { Handoff } from '../parts/handoff';
import { Progress } from '../parts/progress';
import { Step } from '../parts/step';
import { ChatMedia } from '../parts/media';
import { Plan } from '../parts/plan';
import { Aside } from '../parts/aside';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatSubagent } from '../subagent/subagent';
import { ToolCalls } from '../tool-call/tool-calls';
import { withUndrawnCalls } from '../tool-call/undrawn-calls';
import { keyOf, ViewOutlet } from '../views/view-outlet';
import { ViewScope } from '../views/view-scope';
import { toBlocks } from './blocks';

/** The parts of one message, each in the app's view or the default one. */
@Component({
  selector: 'chat-parts',
  imports: [
    Answer,
    Aside,
    ChatMedia,
    forwardRef(() => ChatSubagent),
    DataPart,
    Handoff,
    forwardRef(() => Plan),
    Progress,
    Step,
    forwardRef(() => ToolCalls),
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
  /** Set for the root's messages. A card shows its own progress in its header. */
  readonly agent = input<Agent>();

  private readonly views = inject(ViewScope, { optional: true });
  private readonly isCustom = (part: Part): boolean =>
    this.views?.find(...keyOf(part)) !== undefined;
  private readonly rows = inject(MessageRows);
  /** A strip at either end of the drawn messages also has its calls from beyond that end. */
  private readonly allParts = computed(
    () => {
      const parts = this.parts();
      if (!parts.some((part) => part.type === 'tool-call')) return parts;
      const [all, start] = [this.rows.all(), this.rows.start()];
      return withUndrawnCalls(
        parts,
        all,
        { start, end: start + this.rows.items().length },
        this.isCustom,
      );
    },
    {
      equal: (a, b) => a.length === b.length && a.every((part, index) => part === b[index]),
    },
  );

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly blocks = computed(() => toBlocks(this.allParts(), this.isCustom));
  /** Progress that belongs to no single call is shown after these calls. */
  protected readonly lastRunning = computed(() =>
    this.blocks().findLast(
      (block) => block.type === 'calls' && block.calls.some((call) => call.status() === 'running'),
    ),
  );
}
