import type { ActivityMessage } from '@ag-ui/core';
import { immutableJSONPatch } from 'immutable-json-patch';
import type { WireEvent } from '../wire/events';
import { isRecord } from '../wire/json';
import type { Emit } from './call';
import type { Transcript } from './transcript';

interface Activity {
  readonly transcript: Transcript;
  readonly props: Readonly<Record<string, unknown>>;
}

/** Shows each activity as one of the app's components, in a message that is never sent back. */
export class Activities {
  private readonly byId = new Map<string, Activity>();
  private readonly turnIds = new Set<string>();

  constructor(private readonly emit: Emit) {}

  /** Earlier activities can still be updated, but a snapshot of this turn does not drop them. */
  beginTurn(): void {
    this.turnIds.clear();
  }

  /** Takes an activity's event. Throws if a patch does not apply. */
  receive(event: WireEvent<'ACTIVITY_SNAPSHOT' | 'ACTIVITY_DELTA'>, owner: Transcript): void {
    const { messageId: id, activityType } = event;
    const known = this.byId.get(id);
    if (event.type === 'ACTIVITY_SNAPSHOT') {
      if (known && event.replace === false) return;
      return this.show(id, activityType, { transcript: owner, props: event.content });
    }
    if (!known) throw new Error(`activity ${id} has had no snapshot`);
    const props = immutableJSONPatch(known.props, event.patch);
    if (!isRecord(props)) throw new Error('its patch does not leave an object');
    this.show(id, activityType, { ...known, props });
  }

  /** Takes a snapshot's activities. One that holds any declares all of them. */
  restate(messages: readonly ActivityMessage[], ownerOf: (runId?: string) => Transcript): void {
    if (messages.length === 0) return;
    for (const id of this.turnIds) if (!messages.some((each) => each.id === id)) this.remove(id);
    for (const { id, activityType, content, subagentRunId } of messages) {
      this.show(id, activityType, { transcript: ownerOf(subagentRunId), props: content });
    }
  }

  private show(id: string, name: string, activity: Activity): void {
    const { transcript, props } = activity;
    const messageId = messageIdOf(id);
    if (this.byId.get(id)?.transcript !== transcript) {
      this.remove(id);
      this.turnIds.add(id);
      transcript.add({ id: messageId, role: 'assistant', parts: [] });
    }
    this.byId.set(id, activity);
    this.emit({ type: 'ui', ...transcript.address, messageId, id, name, props });
    this.emit({ type: 'custom', ...transcript.address, name, value: props });
  }

  private remove(id: string): void {
    this.byId.get(id)?.transcript.remove(messageIdOf(id));
    this.byId.delete(id);
  }
}

function messageIdOf(activityId: string): string {
  return `activity:${activityId}`;
}
