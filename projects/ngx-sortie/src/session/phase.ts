import type { AgentError, AgentStatus } from '../model/values';
import { isConnectionError } from '../transport/errors';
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
  | { readonly name: 'idle' | 'streaming' | 'suspended' }
  | { readonly name: 'restoring'; readonly branch?: string }
  | { readonly name: 'sending'; readonly request: RunRequest }
  | {
      readonly name: 'reconnecting';
      /** What to do once the server can be reached. Unset while the transport rejoins the run. */
      readonly retry?: Restore | Send;
    }
  | {
      readonly name: 'failed';
      readonly error: AgentError;
      /** What Retry does. Unset if it was the run itself that failed. */
      readonly retry?: Restore | Send;
    }
) & {
  /** Something else changed the thread, so it is restored as soon as nothing is under way. */
  readonly restoresNext?: boolean;
};

/** What can happen to the open thread: a command, or news from the server. */
export type Input =
  | Restore
  | Send
  | { readonly type: 'stop' }
  /** `rerun` is sent if it was the run itself that failed. */
  | { readonly type: 'retry'; readonly rerun: RunRequest }
  /** The user took back the message that failed. */
  | { readonly type: 'withdrawn'; readonly isWaiting: boolean }
  /** The server accepted the request, or a run was rejoined. */
  | { readonly type: 'started' }
  | { readonly type: 'connection'; readonly status: 'reconnecting' | 'online' }
  /** The server said how the run ended. `isWaiting` is whether an interrupt holds it up. */
  | { readonly type: 'ended'; readonly end: RunEndEvent; readonly isWaiting: boolean }
  /** The transport failed before the server said how the run ended. */
  | { readonly type: 'broke'; readonly error: AgentError }
  /** The same, but it was only the connection, and the transport can pick up where it was. */
  | { readonly type: 'lost'; readonly error: AgentError }
  /** The server answers again. */
  | { readonly type: 'reachable' }
  /** The request was not sent, because the thread is not as this page shows it. */
  | { readonly type: 'outdated' }
  /** Something failed outside a run, and Retry should do this about it. */
  | { readonly type: 'failed'; readonly error: AgentError; readonly retry: Restore | Send }
  | { readonly type: 'interrupts'; readonly isWaiting: boolean }
  | { readonly type: 'changed-elsewhere' };

/** What became of a request. A `postponed` one waits again, until the thread has been read. */
export type Outcome = 'accepted' | 'failed' | 'stopped' | 'postponed';

/** What the session has to do after a transition, in order. */
export type Effect =
  | Restore
  | Send
  /** Records what became of a request. */
  | {
      readonly type: 'settle-request';
      readonly request: RunRequest;
      readonly outcome: Outcome;
      readonly error?: AgentError;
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

const RESTORE: Restore = { type: 'restore' };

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

/** Whether events tell of what the server did while this page was not looking. */
export function isReadingThread(phase: Phase): boolean {
  return phase.name === 'restoring' || phase.name === 'reconnecting';
}

/** What this phase waits to do until the server can be reached, if anything. */
export function afterReconnecting(phase: Phase): Restore | Send | undefined {
  if (phase.name === 'reconnecting') return phase.retry;
  if (phase.name !== 'failed') return undefined;
  const isLost = isConnectionError(phase.error) || phase.error.code === 'stop-pending';
  return isLost ? phase.retry : undefined;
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

    case 'withdrawn':
      if (phase.name !== 'failed' || phase.retry?.type !== 'send') return stay;
      return to({ name: input.isWaiting ? 'suspended' : 'idle' });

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
        return { phase: { name: 'restoring' }, effects: [...effects, RESTORE] };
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
        ...settleRequest(phase, 'failed', error),
        { type: 'end-run', end: { type: 'run-end', error } },
      );
    }

    case 'lost':
      if (phase.name === 'restoring') return transition(phase, { ...input, type: 'broke' });
      return to({ name: 'reconnecting', retry: retryOf(phase) ?? RESTORE });

    case 'reachable': {
      const retry = afterReconnecting(phase);
      if (!retry) return stay;
      if (phase.name === 'failed') return transition(phase, retry);
      if (retry.type === 'send') return to({ name: 'sending', request: retry.request }, retry);
      // The run is still shown as under way, until the thread says otherwise.
      return { phase: { name: 'reconnecting' }, effects: [retry] };
    }

    case 'outdated':
      if (phase.name !== 'sending') return stay;
      return {
        phase: { name: 'restoring' },
        effects: [...settleRequest(phase, 'postponed'), RESTORE],
      };

    case 'failed':
      return isBusy(phase) ? stay : to({ name: 'failed', error: input.error, retry: input.retry });

    case 'interrupts':
      if (phase.name !== 'idle' && phase.name !== 'suspended') return stay;
      return to({ name: input.isWaiting ? 'suspended' : 'idle' });

    case 'changed-elsewhere':
      if (!isBusy(phase)) return transition(phase, RESTORE);
      return { phase: { ...phase, restoresNext: true }, effects: [] };
  }
}

/** The request that is on its way, or will be again once the server can be reached. */
export function requestOf(phase: Phase): RunRequest | undefined {
  if (phase.name === 'sending') return phase.request;
  const retry = phase.name === 'reconnecting' ? phase.retry : undefined;
  return retry?.type === 'send' ? retry.request : undefined;
}

function settleRequest(phase: Phase, outcome: Outcome, error?: AgentError): Effect[] {
  const request = requestOf(phase);
  return request ? [{ type: 'settle-request', request, outcome, error }] : [];
}

function reviewOutbox(phase: Phase): Effect[] {
  return isReadingThread(phase) ? [{ type: 'review-outbox' }] : [];
}

function retryOf(phase: Phase): Restore | Send | undefined {
  if (phase.name === 'restoring') return { type: 'restore', branch: phase.branch };
  const request = requestOf(phase);
  return request && { type: 'send', request: { ...request, isRepeat: true } };
}
