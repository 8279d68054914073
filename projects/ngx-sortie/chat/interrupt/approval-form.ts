import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { toAgentError, type Approval, type Decision } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { Autofocus } from '../theme/autofocus';
import { isBlank } from '../value/present';
import { ChatValue } from '../value/value';
import { editArgs, toFields, type Field } from './fields';

const ORDER: readonly Decision[] = ['approve', 'edit', 'reject', 'respond'];

/** The decisions on a tool call. All but approval ask for more before they are sent. */
@Component({
  selector: 'chat-approval-form',
  imports: [Autofocus, ChatValue],
  templateUrl: './approval-form.html',
  styleUrl: './form.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ApprovalForm {
  readonly approval = input.required<Approval>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isBlank = isBlank;
  protected readonly decisions = computed(() =>
    ORDER.filter((decision) => this.approval().decisions.includes(decision)),
  );
  protected readonly chosen = signal<Exclude<Decision, 'approve'> | null>(null);
  protected readonly problem = signal('');
  protected readonly fields = computed((): Field[] => {
    if (this.chosen() === 'edit') return toFields(this.approval().args, this.strings);
    const label = this.chosen() === 'reject' ? this.strings.reason : this.strings.answer;
    return [{ label, text: '', isJson: false }];
  });
  /** What is in each field that the user has changed, by index. */
  protected typed: string[] = [];

  protected choose(decision: Decision | null): void {
    if (decision === 'approve') return this.approval().approve();
    this.chosen.set(decision);
    this.problem.set('');
    this.typed = [];
  }

  protected submit(event: Event): void {
    event.preventDefault();
    const approval = this.approval();
    const text = this.typed[0]?.trim() ?? '';
    this.problem.set('');
    try {
      if (this.chosen() === 'reject') approval.reject(text || undefined);
      else if (this.chosen() === 'respond') approval.respond(text);
      else approval.edit(editArgs(approval.args, this.typed, this.strings));
    } catch (error) {
      this.problem.set(toAgentError(error).message);
    }
  }
}
