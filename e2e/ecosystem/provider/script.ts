// Decides every reply. Text that is no part of an answer starts with INTERNAL.
import { brief, call, nextStep, say, sayJson, text } from './parts.js';
import { KEYWORDS } from './script-keywords.js';
import { researchReply } from './script-research.js';
import type { Turn } from './turn.js';
import type { Part, Reply } from './types.js';

const ANSWER = 'Aspen has one runway, and it is 8,006 ft long.';
const lookUp = call('look_up', { field: 'KASE' });

/** The first word of a brief, which tells the notes of parallel agents apart. */
const subject = ({ question }: Turn) => /\w+/.exec(question)?.[0] ?? '';

const APPROVALS: Record<string, Part[]> = {
  file: [call('file_plan', { destination: 'KDEN', altitude: 17000 })],
  both: [
    call('file_plan', { destination: 'KDEN', altitude: 17000 }),
    call('file_plan', { destination: 'KSFO', altitude: 24000 }),
  ],
  confirm: [call('confirm_fuel')],
  form: [call('ask_load')],
  inbox: [call('send_notice', { to: 'tower', body: 'Runway 15 is closed.' })],
};

const ROLES: Record<string, (turn: Turn) => Reply> = {
  answerer: () => say(ANSWER),
  retriever: (turn) => nextStep(turn, [lookUp]),
  grader: () => sayJson({ relevant: true, reason: 'INTERNAL grade: the page is about Aspen.' }),
  planner: () => sayJson({ steps: ['INTERNAL step: find the field', 'INTERNAL step: measure it'] }),
  drafter: () => say('INTERNAL draft: something about a runway in the mountains.'),
  reporter: () => sayJson({ field: 'KASE', runways: 1, open: true }),
  summarizer: () => say('INTERNAL summary: the user has been counting.'),
  researcher: (turn) =>
    nextStep(
      turn,
      [text('INTERNAL plan: look it up.'), call('look_up', { field: subject(turn) })],
      [text(`INTERNAL notes on ${subject(turn)}: the field is open.`)],
    ),
  consulter: (turn) =>
    nextStep(
      turn,
      [call('ask_expert', { question: brief(turn, 'KASE is the field.') })],
      [text(ANSWER)],
    ),

  lead: (turn) =>
    nextStep(
      turn,
      [call('transfer_to_surveyor')],
      [call('transfer_to_clerk')],
      [text('Together the two fields have 7 runways.')],
    ),
  surveyor: (turn) => nextStep(turn, [lookUp], [text('Aspen has 1 runway and Denver has 6.')]),
  clerk: (turn) => nextStep(turn, [call('add', { a: 1, b: 6 })], [text('The sum is 7.')]),
  sales: ({ question }) =>
    /broken/i.test(question)
      ? { parts: [call('transfer_to_support')] }
      : say('A new radio costs $900.'),
  support: ({ question }) =>
    /broken/i.test(question)
      ? say('Check the fuse behind the panel.')
      : { parts: [call('transfer_to_sales')] },

  writer: (turn) =>
    nextStep(
      turn,
      [
        call('survey', { field: 'KASE' }),
        call('task', { subagent_type: 'scout', description: brief(turn, 'Scout Denver.') }),
      ],
      [call('show_gauge', { field: 'KASE' })],
      [text('Both fields are surveyed.')],
    ),
  scout: (turn) =>
    nextStep(
      turn,
      [call('survey', { field: 'KDEN' })],
      [call('show_gauge', { field: 'KDEN' })],
      [text('Denver is scouted.')],
    ),

  approver(turn) {
    const calls = byKeyword(APPROVALS, turn);
    return calls ? nextStep(turn, calls, [text(`Results: ${turn.results.join(' ')}`)]) : echo(turn);
  },
  assistant: (turn) => (byKeyword(KEYWORDS, turn) ?? echo)(turn),
};

export function decideReply(turn: Turn): Reply {
  return ROLES[turn.role ?? '']?.(turn) ?? researchReply(turn) ?? echo(turn);
}

function echo({ question }: Turn): Reply {
  return say(`You said: ${question}`);
}

function byKeyword<T>(table: Record<string, T>, { question }: Turn): T | undefined {
  const words = question.toLowerCase().split(/\W+/);
  return Object.entries(table).find(([keyword]) => words.includes(keyword))?.[1];
}
