import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import type { Approval, Decision } from 'ngx-sortie';
import { CHAT_STRINGS } from '../strings/strings';
import { isBlank } from '../value/present';
import { ChatValue } from '../value/value';
import { ArgumentList } from './argument-list';
import { toFields, toJsonField, type Field } from './fields';
import { FormFields } from './form-fields';
import { FormState } from './form-state';

const ORDER: readonly Decision[] = ['approve', 'edit', 'reject', 'respond'];

/** The decisions on a tool call. All but approval ask for more before they are sent. */
@Component({
  selector: 'chat-approval-form',
  imports: [ArgumentList, ChatValue, FormFields],
  templateUrl: './approval-form.html',
  styleUrl: './form.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ApprovalForm {
  readonly approval = input.required<Approval>();

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly isBlank = isBlank;
  protected readonly state = new FormState(this.approval, this.strings);
  protected readonly decisions = computed(() =>
    ORDER.filter((decision) => this.approval().decisions.includes(decision)),
  );
  protected readonly chosen = computed(() => this.state.draft().decision);
  protected readonly isJson = computed(() => this.state.draft().isJson ?? false);
  /** A form that comes back after a reload or a scroll must not take the focus. */
  protected readonly hasJustChosen = signal(false);
  protected readonly fields = computed((): Field[] => {
    const { strings } = this;
    const { args, argsSchema } = this.approval();
    if (this.chosen() === 'edit') {
      if (this.isJson()) return [toJsonField(args, strings.arguments)];
      return toFields(args, argsSchema, strings.arguments);
    }
    const isRequired = this.chosen() === 'respond';
    const words = toJsonField(undefined, isRequired ? strings.answer : strings.reason);
    return [{ ...words, kind: 'text', isRequired }];
  });

  protected choose(decision: Decision | undefined): void {
    if (decision === 'approve') return this.approval().approve();
    this.hasJustChosen.set(true);
    this.state.reset(decision);
  }

  /** What has been typed goes along into the JSON. */
  protected editAsJson(): void {
    this.state.submit(this.approval().args, this.fields(), (args) => {
      const { id, text } = toJsonField(args, '');
      this.hasJustChosen.set(true);
      this.state.change({ isJson: true, typed: { [id]: text } });
    });
  }

  protected submit(event: Event): void {
    event.preventDefault();
    const approval = this.approval();
    const isEdit = this.chosen() === 'edit';
    this.state.submit(isEdit ? approval.args : undefined, this.fields(), (value) => {
      if (isEdit) return approval.edit(value);
      const words = String(value ?? '').trim();
      if (this.chosen() === 'reject') approval.reject(words || undefined);
      else approval.respond(words);
    });
  }
}
