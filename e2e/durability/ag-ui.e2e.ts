import { expect, send, test } from '../ag-ui/desk.js';
import { button } from '../langgraph/page.js';
import { composer, expectStored, forms, queued } from './support.js';

test('on AG-UI, an edited answer and a draft outlast a reload and a route change', async ({
  desk,
  page,
}) => {
  await desk.ask('approval');
  await desk.expectStatus('suspended');
  const [first, second] = [forms(page).first(), forms(page).last()];
  await button(first, 'Edit').click();
  await first.getByLabel('altitude').fill('12,000');
  await button(first, 'Approve').click();
  await expect(first.getByRole('alert')).toContainText('whole number');
  await first.getByLabel('altitude').fill('12000');
  await button(first, 'Approve').click();
  await composer(page).fill('Half');
  await expectStored(page, 'Half');
  await page.reload();
  await page
    .getByRole('link', { name: /LangGraph/ })
    .first()
    .click();
  await expect(page.locator('desk-langgraph-page')).toBeVisible();
  await page.goBack();
  await expect(composer(page)).toHaveValue('Half');
  await expect(first).toContainText(/12000.*You approved this with changes/);
  await button(second, 'Approve').click();
  await expect(desk.log).toContainText('Filed KASE to KDEN at 12000 ft.');
});

test('on AG-UI, held messages outlast a reload', async ({ desk, page }) => {
  await desk.ask('stop');
  await expect(desk.cards()).toHaveCount(1);
  await send(page, 'Queued');
  await button(page, 'Stop').click();
  await expectStored(page, '"held"');
  await page.reload();
  await expect(queued(page)).toHaveText(['Queued']);
});

test('on AG-UI, a tab follows another’s answers', async ({ desk, page, context }) => {
  await desk.ask('nestedApproval');
  await desk.expectStatus('suspended');
  const tab = await context.newPage();
  await tab.goto(page.url());
  await button(tab, 'Approve').click();
  await expect(desk.log).toContainText('Filed KASE to KDEN at 16000 ft.');
  await expect(forms(page)).toHaveCount(0);
});
