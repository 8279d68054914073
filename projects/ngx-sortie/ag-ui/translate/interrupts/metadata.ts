import type { Interrupt, ToolCall } from '@ag-ui/core';

/** What ag-ui-langgraph says of an interrupt. */
export interface GraphMetadata {
  /** The value that the graph passed to `interrupt()`. */
  readonly raw?: unknown;
  /** Set here, for one that came as a custom event. It is the graph's id, if that came too. */
  readonly legacy?: { readonly id?: string };
}

/** Reads ag-ui-langgraph's metadata, which other servers do not send. */
export function graphMetadataOf({ metadata }: Interrupt): GraphMetadata | undefined {
  return metadata?.['langgraph'];
}

/** The key under which an interrupt's metadata keeps the call that carried it. */
export const CARRIER = 'ngx-sortie:carrier';

/** The hidden call that raised an interrupt, which the server expects to see with the answer. */
export function carrierOf({ metadata }: Interrupt): ToolCall | undefined {
  return metadata?.[CARRIER];
}
