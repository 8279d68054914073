// Runs Ruff or mypy, and installs them first if need be: `check-python.ts lint|format|types`.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { packagesOf, preparePython } from '../demo/scripts/python-environment.js';
import { ROOT } from '../demo/scripts/servers.js';

const tools = await preparePython(join(ROOT, '.ci/python'));

function run(tool: string, ...args: string[]): void {
  const { status, error } = spawnSync(join(tools, tool), args, { cwd: ROOT, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exitCode = 1;
}

switch (process.argv[2]) {
  case 'lint':
    run('ruff', 'check');
    run('ruff', 'format', '--check');
    break;
  case 'format':
    run('ruff', 'check', '--select', 'I', '--fix');
    run('ruff', 'format');
    break;
  case 'types':
    // The desk's environment and the example's additions hold the packages that they use.
    process.env['PYTHONPATH'] = await packagesOf(join(ROOT, 'examples/fastapi'));
    // Each folder has a `routes.py`, so they are checked apart.
    for (const folder of ['demo/agents/python', 'examples/fastapi']) {
      run('mypy', '--python-executable', join(await preparePython(), 'python'), folder);
    }
    break;
  default:
    throw new Error('Name a task: lint, format or types.');
}
