import { CONFORMANCE_SCRIPT } from '../../projects/ngx-sortie/testing/conformance/script.js';

/** The conformance suite's script, as rules for the built-in model. */
export const rules = Object.entries(CONFORMANCE_SCRIPT).map(([request, replies]) => ({
  when: `^${request}$`,
  steps: replies.map(({ text, calls = [], dispatches = [], ...rest }) => ({
    ...rest,
    say: text,
    calls: [
      ...calls.map(({ tool, key }) => ({ name: tool, args: { key } })),
      ...dispatches.map(({ name, brief }) => ({
        name: 'task',
        args: { description: brief, subagent_type: name },
      })),
    ],
  })),
}));
