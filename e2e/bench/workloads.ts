import { answerTo, stored, withCalls } from './replay/graph-run.js';
import { split, Writer } from './replay/prose.js';
import { callsOf, type Reply, type Script } from './replay/script.js';

export interface Workload {
  /** Names the run or, if there is a past, the opening of the thread. */
  readonly title: string;
  /** `watched` writes the text that comes last on the page, and so stays on the screen. */
  script(watched: Writer): Script;
}

const number = (value: number): string => value.toLocaleString('en');
const reply = (text: string, chunks: number, rate: number): Reply => ({
  chunks: split(text, chunks),
  rate,
});
const short = (writer: Writer): Reply => reply(writer.sentence(), 8, 50);
const report = (writer: Writer): Reply => reply(writer.markdown(1900), 300, 50);
const followUp = (writer: Writer): Reply => reply(writer.markdown(1900), 200, 20);

const children = (count: number): Workload => ({
  title: `${count} children, 300 tokens each at 50/s`,
  script: (watched) => {
    const writers = Array.from({ length: count - 1 }, (_, index) => new Writer(index + 2));
    const children = [...writers, watched].map((writer) => [report(writer)]);
    return { history: [], replies: [{ ...short(new Writer(999)), children }, short(watched)] };
  },
});

const answer = (kilobytes: number, rate: number): Workload => ({
  title: `A ${kilobytes} KB answer in ${number(kilobytes * 62.5)} chunks at ${number(rate)}/s`,
  script: (watched) => ({
    history: [],
    replies: [reply(watched.markdown(kilobytes * 1024), kilobytes * 62.5, rate)],
  }),
});

/** Questions and answers. Only the last answer has markers. */
export function conversation(length: number, watched: Writer, seed = 2): Script['history'] {
  const writer = new Writer(seed);
  return Array.from({ length }, (_, index) =>
    index % 2
      ? stored('ai', (index === length - 1 ? watched : writer).markdown(300 + (index % 5) * 200))
      : stored('human', writer.sentence()),
  );
}

const thread = (length: number): Workload => ({
  title: `Open a thread of ${number(length)} messages`,
  script: (watched) => ({ history: conversation(length, watched), replies: [followUp(watched)] }),
});

const cards = (count: number): Workload => ({
  title: `Open a turn of ${count} finished cards`,
  script: (watched) => {
    const writer = new Writer(2);
    const children = Array.from({ length: count }, () => [report(writer)]);
    const calls = callsOf({ chunks: [], rate: 0, children });
    const history = [
      stored('human', writer.sentence()),
      withCalls(writer.sentence(), calls),
      ...calls.map(answerTo),
      stored('ai', watched.sentence()),
    ];
    return { history, replies: [followUp(watched)] };
  },
});

/** One block, at 1,000 chunks of 40 characters a second. */
const block = (title: string, write: (writer: Writer) => string): Workload => ({
  title,
  script: (watched) => {
    const text = `${write(watched)}\n\n${watched.sentence()}`;
    return { history: [], replies: [reply(text, text.length / 40, 1000)] };
  },
});

const code = (lines: number): Workload =>
  block(`A code block of ${number(lines)} lines`, (writer) => writer.code(lines));
const table = (rows: number): Workload =>
  block(`A table of ${number(rows)} rows`, (writer) => writer.table(rows));

const toolArguments = (kilobytes: number): Workload => ({
  title: `${number(kilobytes)} KB of tool arguments`,
  script: (watched) => {
    const writer = new Writer(2);
    let content = '';
    while (content.length < kilobytes * 1024) content += `${writer.sentence()}\n`;
    const json = JSON.stringify({ file_path: '/notes.txt', content });
    const call = {
      ...reply(writer.sentence(), 8, 1000),
      toolArguments: split(json, kilobytes * 5),
    };
    return { history: [], replies: [call, short(watched)] };
  },
});

const nested = (levels: number): Workload => ({
  title: `One child, ${levels} ${levels > 1 ? 'levels' : 'level'} down`,
  script: (watched) => {
    let replies = [report(watched)];
    for (let level = 1; level <= levels; level++) {
      const writer = new Writer(level + 1);
      replies = [
        { ...short(writer), children: [replies] },
        short(level < levels ? writer : watched),
      ];
    }
    return { history: [], replies };
  },
});

export const WORKLOADS = {
  'children-16': children(16),
  'children-64': children(64),
  'children-160': children(160),
  'children-640': children(640),
  'answer-8': answer(8, 400),
  'answer-64': answer(64, 400),
  'answer-640': answer(640, 4000),
  'thread-100': thread(100),
  'thread-2000': thread(2000),
  'thread-20000': thread(20_000),
  'code-500': code(500),
  'code-5000': code(5000),
  'table-200': table(200),
  'table-2000': table(2000),
  'arguments-100': toolArguments(100),
  'arguments-1000': toolArguments(1000),
  'cards-50': cards(50),
  'cards-500': cards(500),
  'nested-1': nested(1),
  'nested-5': nested(5),
};

export type WorkloadName = keyof typeof WORKLOADS;

export const scriptOf = (name: WorkloadName): Script => WORKLOADS[name].script(new Writer(1, true));
