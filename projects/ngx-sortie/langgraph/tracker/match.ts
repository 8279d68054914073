/** A call that a stream could belong to. */
export interface Dispatch {
  readonly id: string;
  /** The subagent's name. */
  readonly name: string;
  readonly description: string;
}

/** What a stream has shown of itself. */
export interface Clues {
  /** The human message that its graph started from. */
  readonly seed?: string;
  /** The name of its agent, or `null` if its chunks carry none. Unset before its first chunk. */
  readonly agentName?: string | null;
  readonly finalText?: string;
}

/** A stream that has no owner yet. */
export interface Stream extends Clues {
  /** Whether it has spoken only while an ordinary tool, which may run a graph too, was at work. */
  readonly isBesideTools: boolean;
}

/** The unclaimed dispatches of one parent and one run, and the streams that have no owner yet. */
export interface Field {
  readonly dispatches: readonly Dispatch[];
  readonly streams: readonly Stream[];
  /** Whether every stream there will be has been seen. */
  readonly isComplete: boolean;
}

/** A dispatch that a stream certainly belongs to. */
export interface Match {
  readonly dispatch: Dispatch;
  readonly method: 'description' | 'containment' | 'result';
}

function namedBy(stream: Clues, dispatches: readonly Dispatch[]): Dispatch[] {
  return dispatches.filter(({ name }) => !stream.agentName || name === stream.agentName);
}

/** Whether it is certainly a subagent's, and not an ordinary tool's. */
function isSubagent(stream: Stream, field: Field): boolean {
  return stream.agentName ? namedBy(stream, field.dispatches).length > 0 : !stream.isBesideTools;
}

function candidates(
  stream: Clues,
  field: Field,
): Record<'named' | 'equal' | 'related', Dispatch[]> {
  const seed = stream.seed?.trim() ?? '';
  const named = namedBy(stream, field.dispatches);
  const related = named.filter(({ description }) => {
    const brief = description.trim();
    return seed !== '' && brief !== '' && (seed.includes(brief) || brief.includes(seed));
  });
  return { named, related, equal: related.filter((each) => each.description.trim() === seed) };
}

/** Matches a stream by its seed, unless another stream has as good a claim to that dispatch. */
export function matchBySeed(stream: Stream, field: Field): Match | undefined {
  // The name comes with the first chunk, and there is nothing to show before then.
  if (stream.agentName === undefined || !isSubagent(stream, field)) return undefined;
  const { equal, related } = candidates(stream, field);
  const isEqual = equal.length > 0;
  const [dispatch, ...others] = isEqual ? equal : related;
  if (!dispatch || others.length > 0) return undefined;

  const rivals = field.streams.filter((each) => each !== stream && each.seed !== undefined);
  const isUncontested = isEqual && related.length === 1;
  const heard = rivals.filter((rival) => isSubagent(rival, field)).length + 1;
  const hasHeardAll = field.isComplete || heard >= field.dispatches.length;
  if (!isUncontested && !hasHeardAll) return undefined;

  const hasClaim = (rival: Clues): boolean => {
    const its = candidates(rival, field);
    if (its.equal.length > 0) return its.equal.includes(dispatch);
    // A seed that was rewritten past recognition could belong to any dispatch of its name.
    if (its.related.length === 0) return !isEqual && its.named.includes(dispatch);
    if (!its.related.includes(dispatch)) return false;
    return related.length > 1 || (!isEqual && its.related.length === 1);
  };
  if (rivals.some(hasClaim)) return undefined;
  return { dispatch, method: isEqual ? 'description' : 'containment' };
}

/** Matches a finished stream by its last words, if it alone said them and one call returned them. */
export function matchByResult(
  stream: Clues,
  field: Field,
  results: ReadonlyMap<string, string>,
): Match | undefined {
  const text = stream.finalText?.trim();
  if (!text || !(field.isComplete || field.dispatches.every(({ id }) => results.has(id)))) {
    return undefined;
  }
  const [dispatch, ...others] = namedBy(stream, field.dispatches).filter(
    ({ id }) => results.get(id)?.trim() === text,
  );
  if (!dispatch || others.length > 0) return undefined;
  const hasClaim = (rival: Clues): boolean =>
    rival !== stream && rival.finalText?.trim() === text && namedBy(rival, [dispatch]).length > 0;
  return field.streams.some(hasClaim) ? undefined : { dispatch, method: 'result' };
}
