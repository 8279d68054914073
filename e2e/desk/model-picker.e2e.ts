import { expect, send, test } from '../support/test.js';
import { ask, button, DESKTOP, transcript } from './desk.js';

test.use({ viewport: DESKTOP });

test('each turn is answered by the model that is picked @server', async ({ page }) => {
  const picker = page.getByRole('combobox', { name: 'Model' });
  const signOffs = transcript(page).getByText('Dispatch, over.');
  await page.goto('/');
  await expect(picker.getByRole('option')).toHaveText(['built-in', 'built-in-radio']);
  await ask(page, 'Get field data at KSFO.', 'Here is what the desk found for KSFO');
  await expect(signOffs).toHaveCount(0);

  await picker.selectOption('built-in-radio');
  await expect(page.getByTestId('model')).toContainText('built-in-radio model');
  await ask(page, 'Get field data at KDEN.', 'Here is what the desk found for KDEN');
  await expect(signOffs).toHaveCount(1);

  await picker.selectOption('built-in');
  await ask(page, 'Get field data at KASE.', 'Here is what the desk found for KASE');
  await expect(signOffs).toHaveCount(1);
});

test('a turn keeps its model through an approval @server', async ({ page }) => {
  const picker = page.getByRole('combobox', { name: 'Model' });
  await page.goto('/');
  await picker.selectOption('built-in-radio');
  await send(page, 'File a flight plan from KASE to KDEN.');
  await expect(button(page, 'Approve')).toBeVisible();

  await picker.selectOption('built-in');
  await button(page, 'Approve').click();
  await expect(transcript(page)).toContainText('Dispatch, over.');
});
