import type { Context } from './context';
import { reduceUi, uiMessagesIn, type UiMessage } from './reducers';

/** The messages of a transcript, as far as placing a component needs them. */
export interface Anchors {
  isShown(messageId: string): boolean;
  latestId(): string | undefined;
}

/** Turns the components that one transcript's graph pushed into parts of its messages. */
export class UiParts {
  private components: readonly UiMessage[] = [];
  /** What the store was told, by the component's id. */
  private shown = new Map<string, { readonly messageId: string; readonly props: unknown }>();

  constructor(
    private readonly subagentId: string | undefined,
    private readonly context: Context,
    private readonly anchors: Anchors,
  ) {}

  /** Takes a push or a removal. It comes once by itself, and again in its node's update. */
  write(value: unknown): void {
    for (const message of uiMessagesIn(value)) {
      const latest = this.anchors.latestId();
      const isNew = message.type === 'ui' && !this.anchorOf(message);
      if (isNew && latest) this.context.notes.set('ui', message.id, latest);
    }
    this.components = reduceUi(this.components, value);
  }

  /** Takes the stored components, all of which the store is then told of again. */
  replace(value: unknown): void {
    this.components = uiMessagesIn(value);
    for (const [id, { messageId }] of this.shown) this.shown.set(id, { messageId, props: null });
  }

  /** Tells the store what has changed. A component waits until its message is there. */
  publish(): void {
    if (this.components.length + this.shown.size === 0) return;
    const { subagentId, context, shown: before } = this;
    this.shown = new Map();
    for (const component of this.components) {
      const { id, name = '', props = {} } = component;
      const messageId = this.anchorOf(component) ?? this.anchors.latestId();
      // A subagent's components are copied to its parent's state, but name its own messages.
      if (!messageId || !this.anchors.isShown(messageId)) continue;
      const old = before.get(id);
      this.shown.set(id, { messageId, props });
      if (old?.messageId === messageId) before.delete(id);
      if (old?.messageId === messageId && old.props === props) continue;
      context.emit({ type: 'ui', subagentId, messageId, id, name, props });
    }
    for (const [id, { messageId }] of before) {
      context.emit({ type: 'ui-removed', subagentId, messageId, id });
    }
  }

  private anchorOf({ id, metadata }: UiMessage): string | undefined {
    return metadata?.message_id ?? metadata?.id ?? this.context.notes.get('ui', id);
  }
}
