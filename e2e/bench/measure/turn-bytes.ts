import { Client } from '@langchain/langgraph-sdk';
import { startGraphServer } from '../../../demo/scripts/servers.js';
import { addressOf, PAGES, type PageName } from '../pages.js';
import { Writer } from '../replay/prose.js';
import { kilobytes, printTable } from '../table.js';
import { conversation } from '../workloads.js';
import { Tab } from './tab.js';
import type { Rig } from './trial.js';

const MESSAGES = 500;

/** Prints what each page downloads from a real LangGraph server, for a turn with one dispatch. */
export async function reportTurnBytes(
  { browser, server }: Rig,
  pages: readonly PageName[],
): Promise<void> {
  const graphs = await startGraphServer({
    language: 'typescript',
    config: 'e2e/graphs/typescript/langgraph.json',
    env: { SORTIE_TOKEN_MS: '20', SORTIE_MODEL: '' },
  });
  const { threads, runs } = new Client({ apiUrl: graphs.url, apiKey: null });
  const messages = conversation(MESSAGES, new Writer(1));
  const size = JSON.stringify(messages).length;
  const rows = [['Page', 'To open it', 'For the turn', 'Turn, in copies of the thread']];

  try {
    for (const name of pages) {
      const { thread_id: id } = await threads.create({ graphId: 'cases' });
      await threads.updateState(id, { values: { messages, files: {} }, asNode: '__start__' });
      const tab = await Tab.open(browser);
      const received = await countBytes(tab, graphs.url);

      await tab.page.goto(addressOf(server.url, name, id, graphs.url));
      await tab.page.getByText(messages.at(-2)!.content).first().waitFor({ state: 'attached' });
      const opening = await received();
      const started = tab.page.waitForResponse(
        (each) => each.request().method() === 'POST' && each.url().includes('/runs'),
      );
      await (
        await tab.type('one')
      )();
      await started;
      const [run] = await runs.list(id);
      await runs.join(id, run!.run_id);
      const turn = (await received()) - opening;
      await tab.close();
      rows.push([PAGES[name].title, kilobytes(opening), kilobytes(turn), (turn / size).toFixed(2)]);
    }
  } finally {
    await graphs.stop();
  }
  printTable(
    `Bytes from a real server, in a thread of ${MESSAGES} messages (${kilobytes(size)})`,
    rows,
  );
}

/** Starts counting, and returns what gives the count once it has stopped rising. */
async function countBytes({ session, page }: Tab, origin: string): Promise<() => Promise<number>> {
  const requests = new Set<string>();
  let bytes = 0;
  session.on('Network.requestWillBeSent', ({ requestId, request }) => {
    if (request.url.startsWith(origin)) requests.add(requestId);
  });
  session.on('Network.dataReceived', ({ requestId, dataLength }) => {
    if (requests.has(requestId)) bytes += dataLength;
  });
  await session.send('Network.enable');
  return async () => {
    for (let before = -1; before !== bytes; await page.waitForTimeout(1000)) before = bytes;
    return bytes;
  };
}
