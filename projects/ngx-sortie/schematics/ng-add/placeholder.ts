import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Tree } from '@angular-devkit/schematics';

const CLI_PAGE = 'application/files/common-files/src/app/app__suffix__.html.template';
const PLACEHOLDER = /^[^]*End of Placeholder.*\s*<!--[ *]*-->\s*/;
const IMPORTS = /(?<=^ {2}imports: \[)/m;

/** Leaves out what a formatter may change. */
function essence(page: string): string | undefined {
  return PLACEHOLDER.exec(page)?.[0]
    .replace(/[\s'",;/]/g, '')
    .toLowerCase();
}

/** Compares with the CLI's own page, because people also write inside its markers. */
function isUntouched(page: string): boolean {
  try {
    const cli = dirname(require.resolve('@schematics/angular/package.json'));
    const original = essence(readFileSync(join(cli, CLI_PAGE), 'utf8'));
    return original !== undefined && original === essence(page);
  } catch {
    // A CLI that keeps its page elsewhere gives nothing to compare with.
    return false;
  }
}

/** Puts the chat in the place of a new app's welcome page, and says whether it could. */
export function replacePlaceholder(tree: Tree, folder: string, selector: string): boolean {
  const root = [`${folder}/app`, `${folder}/app.component`].find(
    (base) => tree.exists(`${base}.ts`) && tree.exists(`${base}.html`),
  );
  if (!root) return false;
  const page = tree.readText(`${root}.html`);
  const source = tree.readText(`${root}.ts`);
  if (!isUntouched(page) || !IMPORTS.test(source)) return false;

  // The greeting stays, since the app's first test looks for it.
  const chat = `<${selector}>\n  <h1>Hello, {{ title() }}</h1>\n</${selector}>\n`;
  tree.overwrite(`${root}.html`, page.replace(PLACEHOLDER, chat));
  tree.overwrite(
    `${root}.ts`,
    source
      .replace(/(?=\r?\n\r?\n)/, "\nimport { AgentChat } from './agent-chat';")
      .replace(IMPORTS, source.includes('imports: []') ? 'AgentChat' : 'AgentChat, '),
  );
  return true;
}
