import type { Page, Route } from '@playwright/test';
import { expect, test } from '../support/test.js';
import { composer, expectAccessible } from './fit-support.js';
import { ask, button } from './support.js';

const MB = 2 ** 20;
const DOCX = { name: 'Plan.DOCX', mimeType: '', buffer: Buffer.from('PK\x03\x04\0\0\0\0') };

const file = (name: string, mimeType: string, content: string | Buffer) => ({
  name,
  mimeType,
  buffer: Buffer.from(content),
});
const pick = (page: Page, ...files: ReturnType<typeof file>[]) =>
  page.locator('[type=file]').setInputFiles(files);

/** The files of the first message, once it has been sent. */
async function sentFiles(page: Page) {
  await expect(page.locator('[data-role=user]')).toBeVisible();
  return page.evaluate(() =>
    window.agent
      .messages()[0]!
      .parts()
      .flatMap((part) => (part.type === 'media' ? [{ ...part }] : [])),
  );
}

/** Holds the app's requests to a path until the test answers them. */
async function hold(page: Page, path: string) {
  const routes: Route[] = [];
  await page.route(`**${path}`, (route) => void routes.push(route));
  return async () => {
    await expect.poll(() => routes.length).toBeGreaterThan(0);
    return routes.shift()!;
  };
}

test('a 12 MB photo is scaled and upright, and types come from bytes', async ({
  page,
  openLab,
}) => {
  await openLab();
  await page.locator('[type=file]').evaluate(async (picker: HTMLInputElement, size) => {
    const canvas = new OffscreenCanvas(4032, 3024);
    const context = canvas.getContext('2d')!;
    context.fillStyle = 'green';
    context.fillRect(0, 0, 4032, 3024);
    context.fillStyle = 'blue';
    context.fillRect(0, 0, 2016, 3024);
    const jpeg = await canvas.convertToBlob({ type: 'image/jpeg' });
    // An Exif segment that says to turn the picture clockwise, as a phone that is held upright does.
    const exif = 'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000';
    const tag = Uint8Array.from(exif.match(/../g)!, (byte) => parseInt(byte, 16));
    const small = new OffscreenCanvas(64, 64);
    small.getContext('2d')!.drawImage(canvas, 0, 0, 64, 64);
    const [webp, png] = [
      await small.convertToBlob({ type: 'image/webp' }),
      await small.convertToBlob(),
    ];
    const data = new DataTransfer();
    const add = (name: string, type: string, ...parts: BlobPart[]) =>
      data.items.add(new File(parts, name, { type }));
    add('photo.jpg', 'image/jpeg', jpeg.slice(0, 2), tag, jpeg.slice(2), new Uint8Array(size));
    add('chart.png', 'image/png', webp);
    add('broken.png', 'image/png', png.slice(0, 60));
    add('notes.pdf', 'application/pdf', 'Only words');
    add('mail.eml', 'message/rfc822', 'Subject: Caf\uFFFD');
    add('index.php', 'application/x-httpd-php', '<?php echo 1;');
    add('route.geojson', 'application/geo+json', '{"type":"Point"}');
    picker.files = data.files;
    picker.dispatchEvent(new Event('change'));
  }, 12 * MB);
  await expect(page.getByRole('alert')).toHaveText('broken.png could not be read.');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expectAccessible(page);

  await button(page, 'Send').click();
  const sent = await sentFiles(page);
  expect(sent.map(({ name, mimeType }) => `${name} ${mimeType}`)).toEqual([
    'photo.jpg image/jpeg',
    'chart.png image/webp',
    ...['notes.pdf', 'mail.eml', 'index.php', 'route.geojson'].map((name) => `${name} text/plain`),
  ]);
  expect(sent[0]!.url.length).toBeLessThan(MB);
  expect(sent[1]!.url).toMatch(/^data:image\/webp;/);
  const photo = await page.evaluate(async (url) => {
    const image = await createImageBitmap(await (await fetch(url)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
    context.drawImage(image, 0, 0);
    const [, , blue] = context.getImageData(image.width - 9, 9, 1, 1).data;
    return { width: image.width, height: image.height, isTopBlue: blue! > 200 };
  }, sent[0]!.url);
  expect(photo).toEqual({ width: 1536, height: 2048, isTopBlue: true });
});

test('an app converts and uploads files, with progress, and Send waits for them', async ({
  page,
  servers,
}) => {
  const [converting, uploading] = [await hold(page, '/convert'), await hold(page, '/upload')];
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto(`${servers.lab}/?page=custom`);
  await composer(page).fill('Read these');
  await pick(page, DOCX);
  await button(page, 'Send').click();
  await (await converting()).fulfill({ status: 500, body: 'The converter is down.' });
  await expect(page.getByRole('alert')).toHaveText(/Plan.DOCX .* The converter is down./);
  await expect(composer(page)).toHaveValue('Read these');

  await pick(page, DOCX, file('manual.bin', '', '%PDF-1.7\n'.padEnd(6 * MB)));
  const progress = page.getByRole('progressbar', { name: 'Attaching manual.bin' });
  await expect(progress).toHaveAttribute('value', '0.4');
  await button(page, 'Send').click();
  await expect(page.getByText('will be sent when its files are ready')).toBeVisible();
  await (await converting()).fulfill({ body: 'Depart at noon.' });
  await expect(page.getByRole('progressbar')).toHaveCount(1);
  await page.addStyleTag({ content: 'html { color-scheme: dark }' });
  await expectAccessible(page);

  const stored = { url: `${servers.lab}/manual.pdf`, mimeType: 'application/pdf' };
  await (await uploading()).fulfill({ json: stored });
  expect(await sentFiles(page)).toMatchObject([
    { name: 'Plan.DOCX', mimeType: 'text/plain' },
    { name: 'manual.bin', ...stored },
  ]);
});

test('a file that becomes ready after its thread was left stays with that thread', async ({
  page,
  servers,
}) => {
  const converting = await hold(page, '/convert');
  await page.goto(`${servers.lab}/?page=custom`);
  await ask(page, 'Hello');
  const thread = await page.evaluate(() => window.agent.threadId());
  await pick(page, file('first.txt', '', 'Fuel'), DOCX);
  const request = await converting();
  await button(page, 'New chat').click();
  await expect(page.locator('chat-composer li')).toHaveCount(0);
  await request.fulfill({ body: 'Depart at noon.' });
  await pick(page, file('other.txt', '', 'Oil'));
  await expect(page.locator('chat-composer chat-media')).toHaveText(['other.txt']);

  await page.evaluate((id) => window.agent.switchThread(id), thread);
  await expect(page.locator('chat-composer chat-media')).toHaveText(['first.txt', 'Plan.DOCX']);
});
