import type { Run } from '@langchain/langgraph-sdk';

/**
 * The metadata key that names a run's turn by the id of its user message. Checkpoints inherit it,
 * so one turn's history can be fetched without the rest.
 */
export const TURN_KEY = 'sortie_turn';

/** A run as the server lists it. */
export interface StoredRun extends Pick<
  Run,
  'run_id' | 'assistant_id' | 'status' | 'metadata' | 'created_at'
> {
  /** Aegra has these two in place of `metadata` and `kwargs`. */
  readonly config?: { readonly metadata?: Run['metadata'] } | null;
  readonly kwargs?: { readonly command?: { readonly resume?: unknown } | null };
}

export function isActive(run: { readonly status: string } | undefined): boolean {
  return run?.status === 'pending' || run?.status === 'running';
}
