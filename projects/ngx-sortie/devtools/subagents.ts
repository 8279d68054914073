import type { Subagent, Transcript } from 'ngx-sortie';

/** These subagents, each followed by its descendants. */
export function withDescendants(subagents: Iterable<Subagent>): Subagent[] {
  return [...subagents].flatMap((subagent) => [subagent, ...descendantsOf(subagent)]);
}

/** Every subagent below a transcript, depth first. */
export function descendantsOf(transcript: Transcript): Subagent[] {
  return withDescendants(transcript.subagents().values());
}
