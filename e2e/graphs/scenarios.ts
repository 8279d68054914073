import suggestions from '../../demo/agents/shared/suggestions.json' with { type: 'json' };

/** A pending interrupt, as the thread's state lists it. */
export interface Pending {
  id: string;
  value: any;
}

/** A message to send, or the answer to the first pending interrupt. */
export type Turn = string | ((interrupt: Pending) => unknown);

export interface Scenario {
  assistantId: string;
  turns: Turn[];
  context?: object;
}

const on = (assistantId: string, ...turns: Turn[]): Scenario => ({ assistantId, turns });
const desk = (key: keyof typeof suggestions, ...turns: Turn[]) =>
  on('dispatch', suggestions[key].message, ...turns);
const hard = (name: string, ...turns: Turn[]) => ({ [name]: on('cases', name, ...turns) });

const approve: Turn = ({ value }) => ({
  decisions: (value.actionRequests ?? value.action_requests).map(() => ({ type: 'approve' })),
});

const editAndReject: Turn = ({ value }) => {
  const [{ name, args }] = value.actionRequests ?? value.action_requests;
  const key = value.actionRequests ? 'editedAction' : 'edited_action';
  return {
    decisions: [
      { type: 'edit', [key]: { name, args: { ...args, altitude: 19000 } } },
      { type: 'reject', message: 'Too late in the day.' },
    ],
  };
};

/** The conversations that run against both servers, by the name of their recording. */
export const scenarios: Record<string, Scenario> = {
  'four-cards': desk('fourCards'),
  approval: desk('approval', editAndReject),
  failure: desk('failure'),
  background: desk('background', 'Switch the watch to Denver.', 'Cancel the watch.'),
  briefing: desk('briefing'),
  'local-time': desk('localTime', ({ value }) => ({ [value.toolCall.id]: '12:00' })),
  ...hard('one', 'one'),
  ...hard('same-description'),
  ...hard('overlapping'),
  ...hard('rewritten'),
  fork: on('cases', 'hello', 'fork'),
  ...hard('tool-graph'),
  ...hard('unknown-type'),
  ...hard('deep-approval', approve),
  ...hard('gated-and-free', approve),
  ...hard('approval-twice', approve, approve),
  ...hard('parallel-approvals', approve, approve),
  ...hard('odd-interrupt', () => 'yes'),
  ...hard('loose-interrupt', () => 'yes'),
  ...hard('no-streaming'),
  ...hard('index-zero'),
  ...hard('reused-id'),
  ...hard('blocks'),
  ...hard('changed-id'),
  ...hard('router-tokens'),
  reflection: on('reflection', 'Write.'),
  team: on('team', 'Look.'),
  'map-reduce': on('map-reduce', 'Digest.'),
  summarizing: on('summarizing', 'first', 'second', 'third'),
  renamed: on('renamed', 'two'),
  batched: on('batched', 'two'),
  'batched-same-description': on('batched', 'same-description'),
  'routed-parallel': on('routed', 'parallel'),
  'routed-sequence': on('routed', 'sequence'),
  'routed-steps': on('routed', 'steps'),
};
