import { computed, signal } from '@angular/core';
import type { Approval, BrowserToolCall, Interrupt, Question } from '../model/interrupt';
import type { Answer, Decision } from '../model/values';
import type { InterruptData } from '../transport/events';
import type { ThreadNode } from './thread-node';

/** An interrupt in the store. */
export class InterruptNode {
  readonly owner = computed(() => this.thread.subagent(this.data().subagentId));
  readonly data;
  readonly view: Interrupt;

  constructor(
    data: InterruptData,
    private readonly thread: ThreadNode,
  ) {
    this.data = signal(data);
    this.view = this.createView(data);
  }

  private createView(data: InterruptData): Approval | BrowserToolCall | Question {
    const send = (answer: Answer): void => void this.thread.host.resume({ [data.id]: answer });
    const answer = (value: unknown): void => send({ type: 'value', value });
    const { host } = this.thread;
    const given = computed(() => host.answerTo(this.data()));
    const base = {
      id: data.id,
      name: data.name ?? '',
      description: data.description,
      subagent: this.owner,
      isAnswered: computed(() => given() !== undefined),
      givenAnswer: computed(() => given()?.answer),
      canUndo: computed(() => given()?.canUndo ?? false),
      draft: computed(() => host.draftOf(this.data())),
      undo: () => host.undoAnswer(this.data()),
      saveDraft: (value: unknown) => host.saveDraft(this.data(), value),
      toolCall: computed(() => {
        const { toolCallId } = this.data();
        const transcript = this.owner() ?? this.thread;
        return (toolCallId && transcript.list.findCall(toolCallId)) || null;
      }),
    };

    switch (data.kind) {
      case 'approval':
        return {
          ...base,
          kind: 'approval',
          args: data.value,
          argsSchema: data.argsSchema,
          decisions: decisionsOf(data),
          approve: () => send({ type: 'approve' }),
          edit: (args) => send({ type: 'edit', args }),
          reject: (reason) => send({ type: 'reject', reason }),
          respond: (message) => send({ type: 'respond', message }),
        };
      case 'tool':
        return {
          ...base,
          kind: 'tool',
          isAutomatic: this.thread.host.canExecute(base.name),
          args: data.value,
          answer,
          fail: (message) => send({ type: 'error', message }),
        };
      case 'question':
        return {
          ...base,
          kind: 'question',
          value: data.value,
          responseSchema: data.responseSchema,
          answer,
        };
    }
  }

  /** Throws if the server would refuse this answer, so that the run is not failed by it. */
  assertAccepts(answer: Answer): void {
    const data = this.data();
    const accepted: readonly string[] = {
      approval: decisionsOf(data),
      tool: ['value', 'error'],
      question: ['value'],
    }[data.kind];
    if (!accepted.includes(answer.type)) {
      throw new Error(`Interrupt ${data.id} takes ${accepted.join(' or ')}, not ${answer.type}.`);
    }
  }
}

function decisionsOf(data: InterruptData): readonly Decision[] {
  return data.decisions ?? ['approve', 'reject'];
}
