/** Goes with every record of a thread. Raise it when an outbox entry or any other record changes. */
const FORMAT_VERSION = 1;

/** A record as the browser holds it. */
export interface Versioned {
  readonly version: number;
  readonly value: unknown;
}

/** The record for a value. `undefined` stays as it is, and deletes one. */
export function toRecord(value: unknown): Versioned | undefined {
  return value === undefined ? undefined : { version: FORMAT_VERSION, value };
}

/** The records that this release can read. Others are left alone. */
export function readable(entries: readonly [string, Versioned | null][]): [string, unknown][] {
  return entries.flatMap(([key, record]) =>
    record?.version === FORMAT_VERSION ? [[key, record.value]] : [],
  );
}
