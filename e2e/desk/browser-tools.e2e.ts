import type { Page } from '@playwright/test';
import { expect, test } from '../support/test.js';
import { ask, button, DESKS, transcript } from './desk.js';

test.use({ timezoneId: 'Asia/Tokyo' });

function recordResumes(page: Page) {
  const resumes: unknown[] = [];
  page.on('request', (request) => {
    const body = request.postDataJSON();
    const resume = body?.command?.resume ?? body?.resume;
    if (resume) resumes.push(resume);
  });
  return resumes;
}

for (const { wire, path } of DESKS) {
  test(`a tool runs in the page once, on ${wire}`, async ({ page }) => {
    const resumes = recordResumes(page);
    const answer = /Your browser says: [\d:]+\s[AP]M GMT\+9/;
    await page.goto(path);
    await ask(page, 'What is my local time?', answer);
    await page.reload();
    await expect(transcript(page)).toContainText(answer);
    await expect(page.locator('chat')).toHaveAttribute('data-status', 'idle');
    expect(resumes).toHaveLength(1);
  });

  test(`a component answers once, after a reload, on ${wire}`, async ({ page }) => {
    const resumes = recordResumes(page);
    await page.goto(path);
    await ask(page, 'Let me choose a runway at KDEN.', 'Choose a runway at KDEN');
    await page.reload();
    await button(page, '34L').dblclick();
    await expect(transcript(page)).toContainText(/(noted:|chose runway) 34L/);
    await expect(page.locator('desk-runway-picker')).toHaveCount(0);
    expect(resumes).toHaveLength(1);
  });
}

test('with a thread open in two tabs, a tool runs in one', async ({ page, context }) => {
  await page.goto('/');
  await ask(page, 'Get field data at KSFO.', 'Here is what the desk found');
  await expect(page.locator('chat')).toHaveAttribute('data-status', 'idle');
  const tab = await context.newPage();
  await tab.goto(page.url());
  await expect(transcript(tab)).toContainText('Here is what the desk found');

  const resumes = [page, tab].map(recordResumes);
  await ask(page, 'What is my local time?', 'Your browser says');
  await expect(transcript(tab)).toContainText('Your browser says');
  expect(resumes.flat()).toHaveLength(1);
});

test('a result that never reached the server is sent after a reload @server', async ({ page }) => {
  await page.route('**/runs/stream', (route) =>
    route.request().postDataJSON().command ? route.fulfill({ status: 401 }) : route.continue(),
  );
  await page.goto('/');
  await ask(page, 'What is my local time?', 'HTTP 401');
  await page.unrouteAll();

  const resumes = recordResumes(page);
  await page.reload();
  await expect(transcript(page).getByText(/Your browser says: .*GMT\+9/)).toHaveCount(1);
  expect(resumes).toHaveLength(1);
});
