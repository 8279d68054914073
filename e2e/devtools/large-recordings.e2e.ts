import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from '../support/test.js';

/** A recording of calls whose arguments are this JSON, `perMessage` of them in each message. */
function recordingOf(calls: number, perMessage: number, args = '{"q":1}') {
  const events = Array.from({ length: calls }, (_, i) => [
    {
      type: 'tool-args',
      messageId: `m${Math.floor(i / perMessage)}`,
      toolCallId: `c${i}`,
      name: `tool_${i + 1}`,
      offset: 0,
      delta: args,
    },
    { type: 'tool-result', toolCallId: `c${i}`, status: 'complete', result: 'Done' },
  ]).flat();
  const all = [{ type: 'run-start' }, ...events, { type: 'run-end' }];
  const recorded = all.map((event, at) => ({ at, event }));
  return JSON.stringify({ format: 'ngx-sortie-recording', version: 2, events: recorded });
}

test('draws a page of 24,000 calls, and refuses values nested 20,000 deep', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Inspector', exact: true }).click();
  const inspector = page.getByRole('region', { name: 'Run inspector' });
  const open = (name: string, content: string) =>
    inspector
      .locator('[type=file]')
      .setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(content) });

  await open('steps.json', recordingOf(24_000, 1));
  await expect(inspector.locator('.call')).toHaveCount(50);
  await inspector.getByRole('slider', { name: 'Steps' }).press('End');
  await expect(inspector.locator('.step').last()).toContainText(/Step 24000.*tool_24000/);
  await page.screenshot({ path: test.info().outputPath('steps.png') });
  const axe = new AxeBuilder({ page }).setLegacyMode().include('sortie-inspector');
  expect((await axe.analyze()).violations).toEqual([]);

  await open('calls.json', recordingOf(2000, 2000));
  await inspector.getByRole('slider', { name: 'Calls' }).press('End');
  await expect(inspector.locator('.call')).toHaveCount(50);
  await expect(inspector.locator('.call').last()).toContainText('tool_2000');

  const deep = `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`;
  await open('text.json', recordingOf(1, 1, deep));
  await expect(inspector.locator('.step')).toContainText('nested more than 500 levels deep');
  await open('deep.json', recordingOf(1, 1).replace('"Done"', deep));
  await expect(inspector.getByRole('alert')).toHaveText(
    'deep.json: This recording has a value nested more than 500 levels deep.',
  );
});
