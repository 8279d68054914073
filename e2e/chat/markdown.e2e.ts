import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { draw } from '../../projects/ngx-sortie/mermaid/draw.js';
import { expect, test } from '../support/test.js';
import { settled } from './support.js';

const ANSWER = String.raw`## Briefing

**From:** KDEN
**To:** KASE, wind 5~10 kt, gusts 20~30 kt.[^1] Lunch: cafe ($$) or grill ($$$).

**提醒：**跑道今晚关闭。https://example.com/times，请先查看。

- Press <kbd>Esc</kbd> if CO<sub>2</sub> is <mark>high</mark>
  - Then *descend*

1. Climb
2. Cruise

| Command | Does |
|---|---|
| ${'`ls | wc`'} | Counts<br>files |

The distance is:
\[
d
=
v t \label{agent}
\]

<details>
<summary>Why this route</summary>

It avoids the **ridge**.
</details>

[^1]: See page 4.
[^2]: Winds are true.`;

/** The rules of Tailwind's preflight and of Material's typography that reach markdown. */
const RESETS = `
  * { box-sizing: border-box; margin: 0; padding: 0; border: 0 solid }
  h1, h2, h3 { font-size: inherit; font-weight: inherit }
  ol, ul { list-style: none }
  a { color: inherit; text-decoration: inherit }
  table { border-collapse: collapse }
  sub, sup { position: relative; vertical-align: baseline } sub { bottom: -0.25em } sup { top: -0.5em }
  .mat-typography h2 { font: 400 45px/52px serif; margin: 0 0 0.5em; letter-spacing: 1px }
  .mat-typography p { margin: 0 0 12px }`;

/** Opens a stored thread whose one answer is `text`. */
const withAnswer = test.extend<{ openAnswer(text: string): Promise<Locator> }>({
  openAnswer: ({ page, request, servers, openLab }, use) =>
    use(async (text) => {
      const threads = `${servers.graph}/threads`;
      const created = await request.post(threads, { data: { metadata: { graph_id: 'cases' } } });
      const { thread_id: thread } = await created.json();
      const values = { messages: [{ id: 'answer', type: 'ai', content: text }] };
      await request.post(`${threads}/${thread}/state`, { data: { values, as_node: '__start__' } });
      await openLab({ assistantId: 'cases' }, { thread });
      await settled(page);
      return page.locator('[data-role=assistant] sortie-markdown');
    }),
});

async function violations(page: Page): Promise<string[][]> {
  const scan = await new AxeBuilder({ page }).setLegacyMode().include('sortie-markdown').analyze();
  return scan.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
}

withAnswer('an answer reads as it was meant, by keyboard too', async ({ page, openAnswer }) => {
  const answer = await openAnswer(ANSWER);
  await expect(answer.locator('math')).toHaveText('d=vt');
  await expect(answer.locator('[id]')).toHaveCount(0);
  expect(await answer.innerText()).toContain('From: KDEN\nTo: KASE, wind 5~10 kt, gusts 20~30 kt.');
  await expect(answer.getByRole('cell')).toHaveText(['ls | wc', 'Counts\nfiles'], {
    useInnerText: true,
  });

  await answer.getByRole('link', { name: '1', exact: true }).press('Enter');
  await expect(answer.getByRole('note').first()).toBeFocused();
  await expect(answer.getByText('ridge')).toBeHidden();
  await answer.locator('summary').press('Enter');
  await expect(answer.getByText('ridge')).toBeVisible();

  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await violations(page)).toEqual([]);
  }
});

withAnswer(
  "it looks the same under Tailwind's and Material's resets",
  async ({ page, openAnswer }) => {
    const answer = await openAnswer(ANSWER);
    await expect(answer.locator('math')).toBeVisible();
    const looks = () =>
      answer.locator('h2, p, ul, ol, li, a, table, td, sub, sup, kbd, details').evaluateAll((all) =>
        all.map((element) => {
          const { font, margin, padding, listStyleType, color, verticalAlign } =
            getComputedStyle(element);
          return [element.localName, font, margin, padding, listStyleType, color, verticalAlign];
        }),
      );
    const before = await looks();
    await page.evaluate((css) => {
      document.body.classList.add('mat-typography');
      document.head.prepend(Object.assign(document.createElement('style'), { textContent: css }));
    }, RESETS);
    expect(await looks()).toEqual(before);
  },
);

withAnswer('a formula that multiplies itself stays as its source', async ({ openAnswer }) => {
  const tex = String.raw`\def\a{${'x'.repeat(100)}}\def\b{${'\\a'.repeat(30)}}${'\\b'.repeat(30)}`;
  const answer = await openAnswer(`$$${tex}$$\n\n$$x^2$$`);
  await expect(answer.locator('math')).toHaveText('x2');
  await expect(answer.locator('.md-math').first()).toHaveText(tex);
});

test("Mermaid's picture is a valid image that loads nothing", async ({ page, servers }) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const remote = `${servers.lab}/pixel.png`;
  const { url, width } = await draw(`flowchart LR\n A["<img src='${remote}'> & B"] --> C`);
  await page.setContent(`<img alt="Diagram" width="${width}" src="${url}">`);
  await page.getByRole('img').evaluate((image: HTMLImageElement) => image.decode());
  expect(requests.filter((address) => !address.startsWith('data:'))).toEqual([]);
  await expect(draw('flowchart LR\n A -->')).rejects.toThrow();
});
