import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { isUnfinished, type Agent, type Part } from 'ngx-sortie';
import { NewChat } from '../composer/new-chat';
import { ChatInterrupt } from '../interrupt/interrupt';
import { PlacedInterrupts } from '../interrupt/placed-interrupts';
import { progressText } from '../parts/progress';
import { CHAT_STRINGS } from '../strings/strings';
import { StatusMark } from '../theme/status-mark';
import { ViewOutlet } from '../views/view-outlet';
import { ChatError } from './error';

const isBusy = (part: Part): boolean => 'status' in part && isUnfinished(part.status());

/** What follows the last message: a sign of life, an error, and interrupts shown nowhere else. */
@Component({
  selector: 'chat-run-state',
  imports: [ChatError, ChatInterrupt, StatusMark, ViewOutlet],
  template: `
    @for (interrupt of unplaced(); track interrupt.id) {
      <div><chat-interrupt *chatView="interrupt" [interrupt]="interrupt" /></div>
    }
    @if (activity(); as activity) {
      <p class="sortie-note"><chat-status-mark status="running" />{{ activity }}</p>
    }
    @if (agent().notice(); as notice) {
      <p class="sortie-note" role="status">{{ strings.errorMessage(notice) }}</p>
    }
    @if (agent().error(); as error) {
      <chat-error role="alert" [error]="error">
        @if (error.code === 'deleted') {
          <button type="button" class="sortie-button" (click)="newChat.start(agent())">
            {{ strings.newThread }}
          </button>
        } @else {
          <button type="button" class="sortie-button" (click)="agent().retry()">
            {{ strings.retry }}
          </button>
        }
      </chat-error>
    }
  `,
  styles: `
    :host {
      display: block;
      min-height: 36px;
    }
    :host > * {
      margin-top: 12px;
    }
    :host > :not(p) {
      margin-bottom: 12px;
    }
  `,
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class RunState {
  readonly agent = input.required<Agent>();

  private readonly placed = inject(PlacedInterrupts);

  protected readonly newChat = inject(NewChat);
  protected readonly strings = inject(CHAT_STRINGS);
  /** Those in a folded card, far up the thread, or under a custom view that leaves them out. */
  protected readonly unplaced = computed(() =>
    this.agent()
      .interrupts()
      .filter((interrupt) => !this.placed.has(interrupt)),
  );
  /** Shown only while nothing else on the page moves. */
  protected readonly activity = computed(() => {
    const status = this.agent().status();
    if (status !== 'running') return status === 'restoring' ? this.strings.restoring : '';
    if (this.agent().connection() !== 'online') return '';
    const last = this.agent().messages().at(-1);
    const parts = last?.parts() ?? [];
    const isWriting = last?.status() === 'streaming' && parts.length > 0;
    if (isWriting || parts.some(isBusy)) return '';
    const progress = last?.role === 'user' ? progressText(this.agent().progress()) : undefined;
    return progress ?? this.strings.thinking;
  });
}
