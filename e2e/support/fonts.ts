import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';

const PACKAGE = dirname(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/package.json'));

/** An environment in which Chromium on Linux sees the npm package's fonts, and not the machine's. */
export function withTestFonts(): Record<string, string | undefined> {
  return { ...process.env, FONTCONFIG_FILE: fileURLToPath(new URL('fonts.conf', import.meta.url)) };
}

/** Sets the chat in one of the package's fonts, on any system, until the page is left. */
export async function useFont(page: Page, name: string): Promise<void> {
  for (const [weight, suffix] of Object.entries({ normal: '', bold: '-Bold' })) {
    const data = await readFile(join(PACKAGE, 'ttf', `${name}${suffix}.ttf`), 'base64');
    await page.evaluate(
      async ({ name, weight, data }) => {
        const face = new FontFace(name, `url(data:font/ttf;base64,${data})`, { weight });
        document.fonts.add(await face.load());
        document.documentElement.style.setProperty('--sortie-font', name);
      },
      { name, weight, data },
    );
  }
}
