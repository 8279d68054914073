import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

// Jest strips types without checking them, so the compiler is asked directly.
it('narrows subagents, tools and interrupts by name, and refuses wrong names', () => {
  const project = join(__dirname, 'fixtures/tsconfig.json');
  const compile = () => execFileSync('npx', ['tsc', '-p', project], { encoding: 'utf8' });
  expect(compile()).toBe('');
});
