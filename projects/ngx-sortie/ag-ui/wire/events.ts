import type { Event, Metadata } from '@ag-ui/core';

/** The protocol types `type` as an enum, which would bring its package into the bundle. */
type WithPlainType<E> = E extends { type: infer Type extends string }
  ? Omit<E, 'type'> & { type: `${Type}` }
  : never;

/** An AG-UI event, or those of the given types. */
export type WireEvent<Type = string> = Extract<WithPlainType<Event>, { type: Type }>;

/** What a TanStack AI server adds to events and messages. */
export interface TanStackMetadata {
  readonly source?: { readonly model?: string };
  readonly finishReason?: string;
  readonly state?: string;
  readonly subagentInput?: unknown;
  readonly subagentPlan?: unknown;
}

/** Reads TanStack AI's metadata, which other servers do not send. */
export function tanStackOf(owner: { metadata?: Metadata }): TanStackMetadata | undefined {
  return owner.metadata?.['tanstack'];
}

/** The version of AG-UI that this client speaks. */
export const PROTOCOL_VERSION = '1.0';

/** Takes word of something that was left out, while the run goes on. */
export type Warn = (message: string) => void;

/** The server broke a rule of the protocol, so the rest of its stream cannot be trusted. */
export class ProtocolError extends Error {}
