// Compiles every TypeScript block of the manual, templates included, and checks links between files.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const folder = '.cache/doc-examples';
const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

for (const page of pages.filter((name) => name.endsWith('.md'))) {
  const text = readFileSync(page, 'utf8');
  for (const { 1: code = '', index } of text.matchAll(/^```ts\n(.*?)^```/gms)) {
    const line = text.slice(0, index).split('\n').length;
    writeFileSync(join(folder, `${basename(page, '.md')}-${line}.ts`), code);
  }
  const prose = text.replace(/^```.*?^```|`.*?`/gms, '');
  for (const [, target = ''] of prose.matchAll(/\]\((?!\w+:|#)([^)#]+)/g)) {
    if (!existsSync(join(dirname(page), target))) {
      throw new Error(`${page} links to missing ${target}.`);
    }
  }
}

const project = { extends: '../../tsconfig.json', compilerOptions: { noEmit: true, types: [] } };
writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project));
execFileSync('npx', ['ngc', '-p', folder], { stdio: 'inherit' });
console.log(`${readdirSync(folder).length - 1} examples compile.`);
