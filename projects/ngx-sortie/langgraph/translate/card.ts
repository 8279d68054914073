import type { SubagentEvent, WorkStatus } from 'ngx-sortie';
import { idAt, kindOf, type WireMessage } from '../wire/messages';
import type { Call } from './calls';
import { textOf } from '../content/message';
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

  /** The ids of the messages that its node wrote into the parent's state. */
  private readonly adopted = new Set<string>();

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

  /** A subagent starts from its brief, and a fork or a node from the parent's conversation too. */
  hideInherited(messages: readonly WireMessage[]): void {
    const isParents = ({ id }: WireMessage): boolean =>
      this.parent.log.knows(id ?? '') && !this.adopted.has(id ?? '');
    const isHuman = (message: WireMessage): boolean => kindOf(message) === 'human';
    const isFresh = !this.origin.background && messages.slice(-1).some(isHuman);
    const seed = isFresh
      ? messages.length - 1
      : messages.findIndex((each) => isHuman(each) && !isParents(each));
    for (const [index, message] of messages.entries()) {
      if (index <= seed || isParents(message)) this.scope.log.hidden.add(idAt(message, index));
    }
    const brief = messages[seed];
    if (brief && !this.origin.toolCallId && !isParents(brief)) {
      this.update({ description: textOf(brief) });
    }
  }

  /** Claims the messages that its node handed to the parent, and returns their last words. */
  adopt(output: readonly WireMessage[]): string | undefined {
    const parent = this.parent.log;
    const own = output.filter(({ id }) => id && (this.adopted.has(id) || !parent.knows(id)));
    for (const { id } of own) for (const ids of [this.adopted, parent.hidden]) ids.add(id ?? '');
    // A node that calls a model itself has no graph, and so no writes of its own.
    if (!this.scope.hasSnapshot && !this.translation.isRestoring) {
      this.scope.log.write(own, this.name);
    }
    this.scope.close(true);
    const last = own.findLast((message) => kindOf(message) === 'ai');
    return last && textOf(last);
  }
}
