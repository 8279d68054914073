import fc from 'fast-check';
import type { RunRequest } from 'ngx-sortie';
import {
  afterReconnecting,
  IDLE,
  isBusy,
  requestOf,
  statusOf,
  transition,
  type Input,
  type Phase,
} from './phase';

const request: RunRequest = { type: 'submit', id: 'a', messages: [], tools: [] };
const rerun: RunRequest = { type: 'retry', id: 'b', tools: [] };
const repeat: RunRequest = { ...request, isRepeat: true };
const network = { message: 'Cut.', code: 'network' };
const error = { message: 'Down.' };

const PHASES = {
  idle: IDLE,
  restoring: { name: 'restoring' },
  sending: { name: 'sending', request },
  streaming: { name: 'streaming' },
  reconnecting: { name: 'reconnecting' },
  suspended: { name: 'suspended' },
  failed: { name: 'failed', error },
  unsent: { name: 'failed', error, retry: { type: 'send', request } },
  unreachable: { name: 'failed', error: network, retry: { type: 'restore' } },
  lostRun: { name: 'reconnecting', retry: { type: 'restore' } },
  lostRequest: { name: 'reconnecting', retry: { type: 'send', request } },
} satisfies Record<string, Phase>;

const ended = (end = {}, isWaiting = false): Input => ({
  type: 'ended',
  end: { type: 'run-end', ...end },
  isWaiting,
});

const INPUTS = {
  restore: { type: 'restore' },
  send: { type: 'send', request },
  stop: { type: 'stop' },
  retry: { type: 'retry', rerun },
  started: { type: 'started' },
  lost: { type: 'connection', status: 'reconnecting' },
  cut: { type: 'lost', error: network },
  reachable: { type: 'reachable' },
  outdated: { type: 'outdated' },
  withdrawn: { type: 'withdrawn', isWaiting: false },
  back: { type: 'connection', status: 'online' },
  succeeded: ended(),
  paused: ended({}, true),
  stopped: ended({ stopped: true }),
  errored: ended({ error }),
  broke: { type: 'broke', error },
  failed: { type: 'failed', error, retry: { type: 'restore' } },
  asked: { type: 'interrupts', isWaiting: true },
  unasked: { type: 'interrupts', isWaiting: false },
  changed: { type: 'changed-elsewhere' },
} satisfies Record<string, Input>;

type InputName = keyof typeof INPUTS;

function play(from: Phase, ...inputs: InputName[]) {
  let last = { phase: from, effects: [] as readonly any[] };
  for (const name of inputs) last = transition(last.phase, INPUTS[name]);
  return last;
}

const describeEffect = ({ type, outcome, messages }: any) =>
  outcome ?? (type === 'send-next' && !messages ? 'send-answers' : type);

describe('transition', () => {
  it.each<[keyof typeof PHASES, InputName, Phase['name'], string]>([
    ['idle', 'restore', 'restoring', 'restore'],
    ['idle', 'send', 'sending', 'send'],
    ['idle', 'asked', 'suspended', ''],
    ['idle', 'changed', 'restoring', 'restore'],
    ['idle', 'failed', 'failed', ''],
    ['restoring', 'started', 'streaming', 'review-outbox'],
    ['restoring', 'succeeded', 'idle', 'end-run review-outbox send-next'],
    ['restoring', 'stopped', 'idle', 'end-run review-outbox send-next'],
    ['restoring', 'errored', 'failed', 'end-run review-outbox send-next'],
    ['restoring', 'paused', 'suspended', 'end-run review-outbox send-answers'],
    ['restoring', 'broke', 'failed', 'end-run'],
    ['sending', 'started', 'streaming', 'accepted'],
    ['sending', 'errored', 'failed', 'failed end-run'],
    ['sending', 'broke', 'failed', 'failed end-run'],
    ['sending', 'stop', 'idle', 'stopped cancel end-run'],
    ['streaming', 'succeeded', 'idle', 'end-run send-next'],
    ['streaming', 'paused', 'suspended', 'end-run send-answers'],
    ['streaming', 'stopped', 'idle', 'end-run'],
    ['streaming', 'errored', 'failed', 'end-run'],
    ['streaming', 'stop', 'idle', 'cancel end-run'],
    ['streaming', 'lost', 'reconnecting', ''],
    ['streaming', 'changed', 'streaming', ''],
    ['streaming', 'cut', 'reconnecting', ''],
    ['sending', 'cut', 'reconnecting', ''],
    ['sending', 'outdated', 'restoring', 'postponed restore'],
    ['restoring', 'cut', 'failed', 'end-run'],
    ['lostRun', 'reachable', 'reconnecting', 'restore'],
    ['lostRun', 'stop', 'idle', 'cancel end-run'],
    ['lostRequest', 'reachable', 'sending', 'send'],
    ['lostRequest', 'stop', 'idle', 'stopped cancel end-run'],
    ['unreachable', 'reachable', 'restoring', 'restore'],
    ['unsent', 'withdrawn', 'idle', ''],
    ['unsent', 'changed', 'restoring', 'restore'],
    ['suspended', 'changed', 'restoring', 'restore'],
    ['reconnecting', 'started', 'streaming', 'review-outbox'],
    ['reconnecting', 'succeeded', 'idle', 'end-run review-outbox send-next'],
    ['reconnecting', 'back', 'streaming', ''],
    ['reconnecting', 'stop', 'idle', 'cancel end-run'],
    ['reconnecting', 'broke', 'failed', 'end-run'],
    ['suspended', 'send', 'sending', 'send'],
    ['suspended', 'stop', 'idle', 'cancel end-run'],
    ['suspended', 'unasked', 'idle', ''],
    ['failed', 'send', 'sending', 'send'],
    ['failed', 'retry', 'sending', 'send'],
  ])('%s + %s → %s (%s)', (from, input, to, effects) => {
    const next = play(PHASES[from], input);
    expect([next.phase.name, next.effects.map(describeEffect).join(' ')]).toEqual([to, effects]);
  });

  it.each<[keyof typeof PHASES, InputName[]]>([
    ['idle', ['stop', 'retry', 'lost', 'back']],
    ['restoring', ['send', 'stop', 'retry', 'restore', 'failed', 'asked']],
    ['sending', ['send', 'retry', 'restore', 'failed', 'lost']],
    ['streaming', ['send', 'retry', 'restore', 'failed', 'asked']],
    ['reconnecting', ['send', 'retry', 'restore']],
    ['suspended', ['retry', 'lost']],
    ['failed', ['stop', 'asked', 'back', 'reachable', 'withdrawn']],
    ['unsent', ['reachable', 'outdated']],
    ['lostRequest', ['send', 'retry', 'restore']],
  ])('%s ignores %j', (from, inputs) => {
    for (const input of inputs) {
      expect(play(PHASES[from], input)).toEqual({ phase: PHASES[from], effects: [] });
    }
  });

  it('retries whatever failed', () => {
    const branch: Phase = { name: 'restoring', branch: 'x' };
    expect(play(branch, 'broke', 'retry').effects).toEqual([{ type: 'restore', branch: 'x' }]);
    expect(play(IDLE, 'send', 'broke', 'retry').effects).toEqual([
      { type: 'send', request: repeat },
    ]);
    for (const inputs of [
      ['send', 'started', 'broke'],
      ['send', 'started', 'errored'],
      ['restore', 'errored'],
    ] as const) {
      expect(play(IDLE, ...inputs, 'retry').effects).toEqual([{ type: 'send', request: rerun }]);
    }
  });

  it('restores a thread that changed elsewhere once it is idle, and only once', () => {
    const paused = play(PHASES.streaming, 'changed', 'paused').phase;
    expect(paused.name).toBe('suspended');
    const { phase } = play(paused, 'send', 'started', 'succeeded');
    expect([phase.name, play(phase, 'succeeded').phase]).toEqual(['restoring', IDLE]);
  });

  it('settles each request once, and reads one stream at a time, whatever happens', () => {
    const fromServer = [
      'started',
      'succeeded',
      'paused',
      'stopped',
      'errored',
      'broke',
      'cut',
      'outdated',
      'lost',
      'back',
    ];
    const anyInput = fc.constantFrom(...(Object.keys(INPUTS) as InputName[]));
    const property = fc.property(fc.array(anyInput, { maxLength: 60, size: 'max' }), (inputs) => {
      let phase = IDLE;
      let unsettled: string | undefined;
      let isReading = false;
      for (const name of inputs) {
        if (fromServer.includes(name) && !isReading) continue;
        const next = transition(phase, INPUTS[name]);
        phase = next.phase;
        if (name === 'cut' || (name === 'outdated' && next.effects.length > 0)) isReading = false;
        for (const effect of next.effects) {
          const { type } = effect;
          if (type === 'settle-request') expect(unsettled).toBe(effect.request.id);
          if (type === 'settle-request') unsettled = undefined;
          // A request that is not settled yet can only be sent again.
          if (type === 'send') expect(unsettled ?? effect.request.id).toBe(effect.request.id);
          if (type === 'send') unsettled = effect.request.id;
          if (type === 'send' || type === 'restore') expect(isReading).toBe(false);
          if (type === 'send' || type === 'restore') isReading = true;
          if (type === 'end-run') isReading = false;
        }
        expect(unsettled).toBe(requestOf(phase)?.id);
        expect(isReading).toBe(isBusy(phase) && !afterReconnecting(phase));
        expect(statusOf(phase) === 'error').toBe('error' in phase);
      }
    });
    fc.assert(property, { seed: 2027, numRuns: 200 });
  });
});
