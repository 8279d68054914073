import type { Prompt } from './types.js';

/** What the script needs to know of a request. */
export interface Turn extends Pick<Prompt, 'tools' | 'schema'> {
  /** The name in "Role: name.", with which the graphs start their prompts. */
  role?: string;
  /** The last user message. */
  question: string;
  /** The tools that were called since the question. */
  called: string[];
  /** The tool results since the question. */
  results: string[];
  /** The question has the word "slowly". */
  isSlow: boolean;
}

export function readTurn({ entries, tools, schema }: Prompt): Turn {
  const texts = (type: string, from = 0) =>
    entries
      .slice(from)
      .flatMap((entry) => (entry.type === type && 'text' in entry ? [entry.text] : []));
  const start = entries.findLastIndex(({ type }) => type === 'user') + 1;
  const question = texts('user').at(-1) ?? '';
  return {
    tools,
    schema,
    role: /^Role: ([\w-]+)\./m.exec([...texts('system'), question].join('\n'))?.[1],
    question,
    called: entries.slice(start).flatMap((entry) => (entry.type === 'call' ? [entry.name] : [])),
    results: texts('result', start),
    isSlow: /\bslowly\b/i.test(question),
  };
}
