import type { AgentError, AgentStatus } from '../model/values';
import type { RunEndEvent } from '../transport/events';
import type { RunRequest } from '../transport/transport';

/** Reads the stored thread, or the branch that holds a message. */
interface Restore {
  readonly type: 'restore';
  readonly branch?: string;
}

/** Starts a run. */
interface Send {
  readonly type: 'send';
  readonly request: RunRequest;
}

/** Where the open thread stands. */
export type Phase = (
  | { readonly name: 'idle' | 'streaming' | 'reconnecting' | 'suspended' }
  | { readonly name: 'restoring'; readonly branch?: string }
  | { readonly name: 'sending'; readonly request: RunRequest }
  | {
      readonly name: 'failed';
      readonly error: AgentError;
      /** What Retry does. Unset if it was the run itself that failed. */
      readonly retry?: Restore | Send;
    }
) & {
  /** Something else changed the thread, so it is restored as soon as it is idle. */
  readonly restoresNext?: boolean;
};

/** What can happen to the open thread: a command, or news from the server. */
export type Input =
  | Restore
  | Send
  | { readonly type: 'stop' }
  /** `rerun` is sent if it was the run itself that failed. */
  | { readonly type: 'retry'; readonly rerun: RunRequest }
  /** The server accepted the request, or a run was rejoined. */
  | { readonly type: 'started' }
  | { readonly type: 'connection'; readonly status: 'reconnecting' | 'online' }
  /** The server said how the run ended. `isWaiting` is whether an interrupt holds it up. */
  | { readonly type: 'ended'; readonly end: RunEndEvent; readonly isWaiting: boolean }
  /** The transport failed before the server said how the run ended. */
  | { readonly type: 'broke'; readonly error: AgentError }
  /** Something failed outside a run, and Retry should do this about it. */
  | { readonly type: 'failed'; readonly error: AgentError; readonly retry: Restore | Send }
  | { readonly type: 'interrupts'; readonly isWaiting: boolean }
  | { readonly type: 'changed-elsewhere' };

/** What the session has to do after a transition, in order. */
export type Effect =
  | Restore
  | Send
  /** Records what became of a request. */
  | {
      readonly type: 'settle-request';
      readonly request: RunRequest;
      readonly outcome: 'accepted' | 'refused' | 'stopped';
    }
  | { readonly type: 'end-run'; readonly end: RunEndEvent }
  /** Stops reading the run, and cancels it at the server. */
  | { readonly type: 'cancel' }
  /** Compares the outbox with the thread that has just been read. */
  | { readonly type: 'review-outbox' }
  /** Sends what waits in the outbox: answers, or if `messages` is set, the next message. */
  | { readonly type: 'send-next'; readonly messages: boolean };

export interface Transition {
  readonly phase: Phase;
  readonly effects: readonly Effect[];
}

export const IDLE: Phase = { name: 'idle' };

const STATUSES: Readonly<Record<Phase['name'], AgentStatus>> = {
  idle: 'idle',
  restoring: 'restoring',
  sending: 'running',
  streaming: 'running',
  reconnecting: 'running',
  suspended: 'suspended',
  failed: 'error',
};

/** The status that apps see in this phase. */
export function statusOf(phase: Phase): AgentStatus {
  return STATUSES[phase.name];
}

/** Whether a run or a restore is under way, so that nothing else can be sent. */
export function isBusy(phase: Phase): boolean {
  return statusOf(phase) === 'running' || phase.name === 'restoring';
}

/** The next phase, and what to do on the way there. An input that does not apply changes nothing. */
export function transition(phase: Phase, input: Input): Transition {
  const stay: Transition = { phase, effects: [] };
  const to = (next: Phase, ...effects: Effect[]): Transition => ({
    phase: phase.restoresNext ? { ...next, restoresNext: true } : next,
    effects,
  });

  switch (input.type) {
    case 'restore':
      if (isBusy(phase)) return stay;
      return { phase: { name: 'restoring', branch: input.branch }, effects: [input] };

    case 'send':
      return isBusy(phase) ? stay : to({ name: 'sending', request: input.request }, input);

    case 'retry':
      if (phase.name !== 'failed') return stay;
      return transition(phase, phase.retry ?? { type: 'send', request: input.rerun });

    case 'stop':
      if (statusOf(phase) !== 'running' && phase.name !== 'suspended') return stay;
      return to(
        IDLE,
        ...settleRequest(phase, 'stopped'),
        { type: 'cancel' },
        { type: 'end-run', end: { type: 'run-end', stopped: true } },
      );

    case 'started':
      return to({ name: 'streaming' }, ...settleRequest(phase, 'accepted'), ...reviewOutbox(phase));

    case 'connection':
      if (phase.name !== 'streaming' && phase.name !== 'reconnecting') return stay;
      return to({ name: input.status === 'online' ? 'streaming' : 'reconnecting' });

    case 'ended': {
      const { end, isWaiting } = input;
      if (end.error && phase.name === 'sending') {
        return transition(phase, { type: 'broke', error: end.error });
      }
      const next: Phase = end.error
        ? { name: 'failed', error: end.error }
        : { name: isWaiting && !end.stopped ? 'suspended' : 'idle' };
      const effects: Effect[] = [
        ...settleRequest(phase, 'accepted'),
        { type: 'end-run', end },
        ...reviewOutbox(phase),
      ];
      if (next.name === 'idle' && phase.restoresNext) {
        return { phase: { name: 'restoring' }, effects: [...effects, { type: 'restore' }] };
      }
      // A restored thread's last run ended before the user typed, so its ending holds nothing back.
      const goesOn = phase.name === 'restoring' || !(end.error || end.stopped);
      if (goesOn) effects.push({ type: 'send-next', messages: next.name !== 'suspended' });
      return to(next, ...effects);
    }

    case 'broke': {
      const { error } = input;
      return to(
        { name: 'failed', error, retry: retryOf(phase) },
        ...settleRequest(phase, 'refused'),
        { type: 'end-run', end: { type: 'run-end', error } },
      );
    }

    case 'failed':
      return isBusy(phase) ? stay : to({ name: 'failed', error: input.error, retry: input.retry });

    case 'interrupts':
      if (phase.name !== 'idle' && phase.name !== 'suspended') return stay;
      return to({ name: input.isWaiting ? 'suspended' : 'idle' });

    case 'changed-elsewhere':
      if (phase.name === 'idle') return transition(phase, { type: 'restore' });
      return { phase: { ...phase, restoresNext: true }, effects: [] };
  }
}

function settleRequest(phase: Phase, outcome: 'accepted' | 'refused' | 'stopped'): Effect[] {
  if (phase.name !== 'sending') return [];
  return [{ type: 'settle-request', request: phase.request, outcome }];
}

function reviewOutbox(phase: Phase): Effect[] {
  return phase.name === 'restoring' ? [{ type: 'review-outbox' }] : [];
}

function retryOf(phase: Phase): Restore | Send | undefined {
  if (phase.name === 'sending') return { type: 'send', request: phase.request };
  return phase.name === 'restoring' ? { type: 'restore', branch: phase.branch } : undefined;
}
