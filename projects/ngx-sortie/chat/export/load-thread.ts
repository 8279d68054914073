import type { Agent, Subagent, Transcript } from 'ngx-sortie';

/** How many transcripts are fetched at once. A browser has six connections to a host. */
const AT_ONCE = 4;

/** Fetches what a restored thread has left on the server: summarized messages, and every card. */
export async function loadThread(agent: Agent, signal?: AbortSignal): Promise<void> {
  await agent.loadEarlier();
  const tried = new Set<Subagent>();
  // A card's own cards are known only once it has loaded.
  while (!signal?.aborted) {
    const waiting = subagentsIn(agent).filter((each) => isMissing(each) && !tried.has(each));
    if (waiting.length === 0) return;
    const work = async (): Promise<void> => {
      for (let next = waiting.shift(); next && !signal?.aborted; next = waiting.shift()) {
        tried.add(next);
        await next.load();
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }
}

/** Whether some of the thread is not here. */
export function isThreadPartial(agent: Agent): boolean {
  return agent.earlier() !== 'loaded' || subagentsIn(agent).some(isMissing);
}

function isMissing(subagent: Subagent): boolean {
  return subagent.loadState() !== 'loaded';
}

/** Every card, and every transcript inside a call, at any depth. */
function subagentsIn(transcript: Transcript): Subagent[] {
  return transcript
    .messages()
    .flatMap((message) => message.parts())
    .flatMap((part): readonly Subagent[] => {
      if (part.type === 'tool-call') return part.work();
      return part.type === 'subagent' ? [part] : [];
    })
    .flatMap((subagent) => [subagent, ...subagentsIn(subagent)]);
}
