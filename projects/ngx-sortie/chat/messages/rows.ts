import type { Message, Part } from 'ngx-sortie';

/** A message as it is drawn. */
export interface Row {
  readonly message: Message;
  readonly parts: readonly Part[];
  /** Whether it carries on the tool calls of the row before, and so needs no space above. */
  readonly carriesOn: boolean;
}

/**
 * A model that calls a tool round after round writes a message for each call. Such calls move up to
 * the first of those messages, where they fold into one strip.
 */
export function toRows(messages: readonly Message[]): Row[] {
  const rows: { -readonly [Key in keyof Row]: Row[Key] }[] = [];
  let owner: (typeof rows)[number] | undefined;
  for (const message of messages) {
    const parts = message.parts();
    const last = owner?.parts.at(-1);
    const row = { message, parts, carriesOn: false };
    if (owner && last?.type === 'tool-call' && parts[0]?.type === 'tool-call') {
      const other = parts.findIndex((part) => part.type !== 'tool-call' || part.name !== last.name);
      const moved = other < 0 ? parts : parts.slice(0, other);
      row.carriesOn = true;
      if (moved.length > 0) {
        owner.parts = [...owner.parts, ...moved];
        row.parts = parts.slice(moved.length);
      }
    }
    rows.push(row);
    if (row.parts.length > 0) owner = row;
  }
  return rows;
}
