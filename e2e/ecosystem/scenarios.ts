import type { ApiName } from './provider/types.js';
import type { Language } from './servers.js';

/** A message to send, or the answers to the pending interrupts, in the order of the state's tasks. */
export type Turn = string | { resume: unknown[] };

export interface Scenario {
  name: string;
  assistant: string;
  turns: Turn[];
  languages: Language[];
  /** The root's message list, if it is not `messages`. */
  messagesKey?: string;
}

const QUESTION = 'Tell me about Aspen.';

const scenario = (name: string, assistant: string, ...turns: Turn[]): Scenario => ({
  name,
  assistant,
  turns,
  languages: ['typescript', 'python'],
});
const shape = (assistant: string, ...turns: Turn[]) =>
  scenario(assistant, assistant, ...(turns.length ? turns : [QUESTION]));
const approval = (name: string, word: string, ...resume: unknown[]) =>
  scenario(`approvals-${name}`, 'approvals', word, { resume });

const shapes: Scenario[] = [
  { ...shape('open-deep-research'), languages: ['python'] },
  shape('supervisor', 'How many runways do Aspen and Denver have?', 'Count them again.'),
  shape('swarm', 'My radio is broken.', 'What does a new one cost?'),
  shape('rag'),
  shape('planner'),
  shape('own-key'),
  shape('fan-out'),
  shape('nested-call'),
  shape('agent-tool'),
  { ...shape('other-root'), messagesKey: 'chat' },
  shape('hidden'),
  shape('structured'),
  shape('custom-block'),
  shape('writer'),
  shape('summarized', 'One.', 'Two.', 'Three.', 'Four.'),
];

const editedPlan = { name: 'file_plan', args: { destination: 'KDEN', altitude: 19000 } };
const editedNotice = { action: 'send_notice', args: { to: 'tower', body: 'Runway 15 is open.' } };

const approvals: Scenario[] = [
  approval('approve', 'file', { type: 'approve' }),
  approval('edit', 'file', { type: 'edit', edited_action: editedPlan }),
  approval('reject', 'file', { type: 'reject', message: 'Too late in the day.' }),
  approval('both', 'both', { type: 'approve' }, { type: 'approve' }),
  approval('yes', 'confirm', true),
  approval('no', 'confirm', false),
  approval('form', 'form', { passengers: 3, rules: 'IFR' }),
  approval('inbox-accept', 'inbox', [{ type: 'accept', args: null }]),
  approval('inbox-edit', 'inbox', [{ type: 'edit', args: editedNotice }]),
  approval('inbox-respond', 'inbox', [{ type: 'response', args: 'Wait an hour.' }]),
  approval('inbox-ignore', 'inbox', [{ type: 'ignore', args: null }]),
];

const EVERY_API = 'hello search between think refuse truncate invalid photos artifact quota'.split(
  ' ',
);
const UNSTREAMED = ['search', 'between', 'refuse', 'truncate'];

/** The keywords that each API has a form for. */
const KEYWORDS: Record<ApiName, string[]> = {
  'openai-chat': EVERY_API,
  'openai-responses': [...EVERY_API, 'draw', 'unknown'],
  anthropic: [...EVERY_API, 'unknown'],
  gemini: [...EVERY_API, 'draw', 'unknown'],
};

const providers = Object.entries({
  ...KEYWORDS,
  'openai-chat-unstreamed': UNSTREAMED,
  'openai-responses-unstreamed': [...UNSTREAMED, 'draw', 'unknown'],
  'anthropic-unstreamed': [...UNSTREAMED, 'unknown'],
  'gemini-unstreamed': [...UNSTREAMED, 'draw', 'unknown'],
  'openai-responses-v1': ['search', 'between', 'refuse', 'draw', 'unknown'],
  'anthropic-v1': ['search', 'between', 'unknown'],
}).flatMap(([assistant, words]) =>
  words.map((word) => scenario(`${assistant}-${word}`, assistant, word)),
);

/** Every conversation that the graphs are written for. */
export const scenarios: Scenario[] = [...shapes, ...approvals, ...providers];
