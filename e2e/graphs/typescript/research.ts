import { createDeepAgent } from 'deepagents';
import { tool } from 'langchain';
import { z } from 'zod';
import { named } from './parts.js';
import { numbersIn, oneTo, ScriptedModel, taskCall } from './scripted-model.js';

const readPage = tool(
  ({ page, kb }) => `Page ${page}.`.padEnd(kb * 1000, ' The field lies in a high valley.'),
  { ...named('read_page'), schema: z.object({ page: z.number(), kb: z.number() }) },
);

const writeCall = (file_path: string, content: string) => ({
  name: 'write_file',
  args: { file_path, content },
});

const reader = new ScriptedModel((request, step) => {
  const [source, pages = 0, kb] = numbersIn(request);
  if (step >= pages) return [`Source ${source} is read.`];
  return ['', { name: 'read_page', args: { page: step + 1, kb } }];
});

const writer = new ScriptedModel((_, step) =>
  step ? ['The file is written.'] : ['', writeCall('/child.md', 'From the child.')],
);

const root = new ScriptedModel((request, step) => {
  if (/^research \d+ \d+ \d+/.test(request)) {
    if (step) return ['All done.'];
    const [children = 0, pages, kb] = numbersIn(request);
    const briefs = oneTo(children).map((n) => `Read source ${n}: ${pages} pages of ${kb} kB.`);
    return ['Starting.', ...briefs.map((brief) => taskCall('reader', brief))];
  }
  if (!request.startsWith('write')) return ['Nothing to do.'];
  if (step === 0) return ['Starting.', writeCall('/root.md', 'From the root.')];
  return step === 1 ? ['', taskCall('writer', 'Write the file.')] : ['All done.'];
});

export const research = createDeepAgent({
  model: root,
  subagents: [
    { ...named('reader'), systemPrompt: 'Read.', model: reader, tools: [readPage] },
    { ...named('writer'), systemPrompt: 'Write.', model: writer },
  ],
});
