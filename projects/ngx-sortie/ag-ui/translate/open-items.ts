import type { WireEvent } from '../wire/events';

/** Takes a rule that the server has broken. It may throw. */
export type Violate = (rule: string) => void;

/** An event's part in an item that opens and closes, such as "message m1". */
type Move = readonly [action: 'open' | 'continue' | 'close', item: string];

/** Checks that a run's items open before they go on, close before it ends, and keep one owner. */
export class OpenItems {
  /** The subagent that owns each open item. */
  private readonly open = new Map<string, string | undefined>();
  /** The items that may stay open. */
  private readonly excused = new Set<string>();
  /** The subagent that wrote each message, whose calls are that subagent's too. */
  private readonly authors = new Map<string | undefined, string | undefined>();
  /** The subagent that started each other one. */
  private readonly parents = new Map<string, string | undefined>();

  constructor(private readonly violate: Violate) {}

  /** Checks an event, and returns it with the owner that it may have left out. */
  check(event: WireEvent): WireEvent {
    if (event.type === 'RUN_ERROR') this.open.clear();
    if (event.type === 'RUN_FINISHED') {
      const left = [...this.open.keys()].find((item) => !this.excused.has(item));
      if (left) this.violate(`the run finished with ${left} open`);
    }
    const [action, item] = moveOf(event) ?? [];
    // Agent Framework ends a rejected call again in the run that resumes.
    if (!item || (event.type === 'TOOL_CALL_END' && !this.open.has(item))) return event;

    const named = 'subagentRunId' in event ? event.subagentRunId : undefined;
    const parentId = event.type === 'TOOL_CALL_START' ? event.parentMessageId : undefined;
    const owner = named ?? (action === 'open' ? this.authors.get(parentId) : this.open.get(item));
    if (action === 'open') {
      if (this.open.has(item)) this.violate(`${item} was opened twice`);
      if (event.type === 'TEXT_MESSAGE_START') this.authors.set(event.messageId, owner);
      this.open.set(item, owner);
    } else {
      if (!this.open.has(item)) this.violate(`${event.type} came for ${item}, which is not open`);
      else if (this.open.get(item) !== owner) this.violate(`${item} changed its subagent`);
      if (action === 'close') this.open.delete(item);
    }
    if (event.type === 'SUBAGENT_STARTED') {
      this.parents.set(event.subagentRunId, event.parentSubagentRunId);
    }
    if (event.type === 'SUBAGENT_ERROR') this.excuse(event.subagentRunId);
    return owner === named ? event : Object.assign({}, event, { subagentRunId: owner });
  }

  /** TanStack AI does not close what a failed subagent, or any under it, was writing. */
  private excuse(failedId: string): void {
    this.parents.delete(failedId);
    for (const [item, owner] of this.open) if (owner === failedId) this.excused.add(item);
    for (const [id, parentId] of this.parents) if (parentId === failedId) this.excuse(id);
  }
}

function moveOf(event: WireEvent): Move | undefined {
  const opens = /_START(ED)?$/.test(event.type);
  const action = opens ? 'open' : /_(CONTENT|ARGS)$/.test(event.type) ? 'continue' : 'close';
  switch (event.type) {
    case 'TEXT_MESSAGE_START':
    case 'TEXT_MESSAGE_CONTENT':
    case 'TEXT_MESSAGE_END':
      return [action, `message ${event.messageId}`];
    case 'REASONING_MESSAGE_START':
    case 'REASONING_MESSAGE_CONTENT':
    case 'REASONING_MESSAGE_END':
      return [action, `reasoning message ${event.messageId}`];
    case 'REASONING_START':
    case 'REASONING_END':
      return [action, `reasoning span ${event.messageId}`];
    case 'TOOL_CALL_START':
    case 'TOOL_CALL_ARGS':
    case 'TOOL_CALL_END':
      return [action, `tool call ${event.toolCallId}`];
    case 'STEP_STARTED':
    case 'STEP_FINISHED':
      return [action, `step ${event.stepName} of ${event.subagentRunId ?? 'the root'}`];
    case 'SUBAGENT_STARTED':
    case 'SUBAGENT_FINISHED':
    case 'SUBAGENT_ERROR':
      return [action, `subagent ${event.subagentRunId}`];
    default:
      return undefined;
  }
}
