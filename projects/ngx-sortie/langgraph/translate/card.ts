import type { SubagentEvent, WorkStatus } from 'ngx-sortie';
import type { Call } from './calls';
import type { Scope } from './scope';
import type { Translation } from './translation';

/** One subagent: what the store has been told of it, and where the server keeps it. */
export class Card {
  readonly id: string;
  readonly scope: Scope;
  status: WorkStatus = 'pending';
  /** The namespace of its graph, once that is known. */
  namespace: string | undefined;
  /** The thread of a background subagent. */
  threadId: string | undefined;
  /** The call that started it, unless it is a node's. */
  call: Call | undefined;
  /** Whether the store knows when it started. It times a live one itself. */
  hasStartTime: boolean;

  constructor(
    key: string,
    readonly parent: Scope,
    readonly origin: { messageId: string; toolCallId?: string; background?: boolean },
    private readonly name: string,
    private readonly translation: Translation,
  ) {
    this.id = translation.addCard(parent.subagentId ? `${parent.subagentId}/${key}` : key, this);
    this.scope = parent.createChild(this);
    this.hasStartTime = !translation.isRestoring;
    this.announce();
  }

  /** Registers it with the store, which forgets it while another branch is shown. */
  announce(): void {
    const { origin, name, parent, translation } = this;
    translation.emit({
      type: 'subagent',
      id: this.id,
      name,
      origin: {
        ...origin,
        parentId: parent.subagentId,
        stopsAlone: origin.background,
        restored: translation.isRestoring,
      },
    });
  }

  update(fields: Omit<SubagentEvent, 'type' | 'id' | 'origin'>): void {
    this.hasStartTime ||= fields.startedAt !== undefined;
    this.status = fields.status ?? this.status;
    this.translation.emit({ type: 'subagent', id: this.id, ...fields });
  }
}
