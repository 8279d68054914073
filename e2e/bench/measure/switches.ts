import { addressOf } from '../pages.js';
import { Writer } from '../replay/prose.js';
import { megabytes, printTable, whole } from '../table.js';
import { conversation } from '../workloads.js';
import { Tab } from './tab.js';
import type { Rig } from './trial.js';

const MESSAGES = 200;

/** Prints what `<chat>` still holds as it goes from thread to thread, never the same one twice. */
export async function reportSwitches({ browser, server }: Rig): Promise<void> {
  const tab = await Tab.open(browser);
  const rows = [['Switches', 'Heap', 'DOM nodes']];
  for (let count = 0; count <= 410; count++) {
    const history = conversation(MESSAGES, new Writer(count + 1), count + 1);
    const { id } = server.add({ history, replies: [] });
    await tab.page.goto(addressOf(server.url, 'chat', id));
    await tab.page.getByText(history.at(-2)!.content).first().waitFor({ state: 'attached' });
    if (![10, 60, 110, 210, 410].includes(count)) continue;
    await tab.page.waitForTimeout(500);
    const { heap, nodes } = await tab.memory();
    rows.push([String(count), megabytes(heap), whole(nodes)]);
  }
  await tab.close();
  server.clear();
  printTable(`Switching between threads of ${MESSAGES} messages`, rows);
}
