import type { WireInterrupt } from '../wire/graph-events';

export { toInterruptData, toResumeValue, type AskingCall, type Raised } from 'ngx-sortie/langchain';

/** A pause at `interruptBefore` or `interruptAfter`, which has no id and takes no answer. */
export const BREAKPOINT: WireInterrupt = { id: 'breakpoint', value: { type: 'breakpoint' } };
