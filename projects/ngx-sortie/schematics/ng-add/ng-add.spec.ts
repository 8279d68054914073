/** @jest-environment node */
import { join } from 'node:path';
import { SchematicTestRunner, type UnitTestTree } from '@angular-devkit/schematics/testing';
import { peerDependencies } from '../../../../package.json';

// The spinner of the install task, which these tests never run. Jest cannot load its module.
jest.mock('ora', () => ({}));

const server = 'http://127.0.0.1:9';
const runner = new SchematicTestRunner('ngx-sortie', join(__dirname, '../collection.json'));
let log: string[];
runner.logger.subscribe(({ message }) => log.push(message));
beforeEach(() => (log = []));

async function newApp(options = {}) {
  const run = runner.runExternalSchematic.bind(runner, '@schematics/angular');
  const workspace = await run('workspace', { name: 'work', version: '21.0.0' });
  return run('application', { name: 'desk', projectRoot: '', ...options }, workspace);
}
const add = (tree: UnitTestTree, options = {}) =>
  runner.runSchematic('ng-add', { server, ...options }, tree);
const edit = (tree: UnitTestTree, path: string, from: string | RegExp, to: string) =>
  tree.overwrite(path, tree.readText(path).replace(from, to));
const contents = (tree: UnitTestTree) => tree.files.map((path) => [path, tree.readContent(path)]);

async function withProxy(path: string, content: string) {
  const tree = await newApp();
  tree.create(path, content);
  edit(tree, 'angular.json', /(?="buildTarget": "desk:build:dev)/, `"proxyConfig": "${path}",`);
  return add(tree);
}

describe('ng add', () => {
  it('gives a new app its peers, a proxy and a chat', async () => {
    const tree = await add(await newApp(), { assistant: "pilot's" });
    expect(tree.readJson('package.json')).toHaveProperty(
      'dependencies',
      expect.objectContaining({
        '@angular/cdk': '^21.0.0',
        '@langchain/langgraph-sdk': peerDependencies['@langchain/langgraph-sdk'],
      }),
    );
    expect(tree.readJson('proxy.conf.json')).toMatchObject({ '/agent-api/**': { target: server } });
    expect(tree.readText('angular.json')).toContain('"proxyConfig": "proxy.conf.json"');
    expect(tree.readText('src/app/agent-chat.ts')).toContain("assistantId: 'pilot\\'s'");
    expect(tree.readText('src/app/app.html')).toMatch(/^<app-agent-chat>[^]{0,80}<router-outlet/);
    expect(tree.readText('src/app/app.ts')).toContain('imports: [AgentChat, RouterOutlet]');
  });

  it("gives an app on AG-UI its endpoint and an owner, and nothing of LangGraph's", async () => {
    const tree = await add(await newApp(), { kind: 'ag-ui', server: `${server}/agents/desk?v=2` });
    expect(tree.readText('package.json')).toContain('@angular/cdk');
    expect(contents(tree).join()).not.toMatch(/langgraph|p-queue/i);
    expect(tree.readJson('proxy.conf.json')).toMatchObject({ '/agent-api/**': { target: server } });
    expect(tree.readText('src/app/agent-chat.ts')).toMatch(
      /url: '\/agent-api\/agents\/desk\?v=2',[^]*owner: 'local-user'/,
    );
  });

  it('names the graph `agent` unless it is told another', async () => {
    const tree = await add(await newApp());
    expect(tree.readText('src/app/agent-chat.ts')).toContain("assistantId: 'agent'");
  });

  it('follows an older file naming, with no router', async () => {
    const tree = await add(await newApp({ routing: false, fileNameStyleGuide: '2016' }));
    expect(tree.readText('src/app/app.component.ts')).toContain('imports: [AgentChat]');
  });

  it('changes nothing the second time', async () => {
    const tree = await add(await newApp());
    const before = contents(tree);
    expect(contents(await add(tree, { server: `${server}/other`, assistant: 'b' }))).toEqual(
      before,
    );
  });

  it.each([
    ['a page that was edited inside its markers', {}, 'Congratulations!'],
    ['an app of modules', { standalone: false }, ''],
    ['an inline template', { inlineTemplate: true }, ''],
  ])('leaves %s alone, and says what to add', async (_, options, replaced) => {
    const tree = await newApp(options);
    if (replaced) edit(tree, 'src/app/app.html', replaced, 'My own words');
    const before = contents(tree).filter(([path]) => path!.startsWith('/src'));
    expect(contents(await add(tree))).toEqual(expect.arrayContaining(before));
    expect(log.join()).toContain('add <app-agent-chat />');
  });

  it("keeps the app's version of a peer", async () => {
    const tree = await newApp();
    edit(tree, 'package.json', '"devDependencies": {', '$& "@angular/cdk": "21.1.0",');
    expect((await add(tree)).readText('package.json').match(/cdk.*/g)).toEqual(['cdk": "21.1.0",']);
  });

  it("adds its route to the app's proxy, ahead of any that would catch it", async () => {
    const tree = await withProxy('dev.json', `{\n  "/**": { "target": "${server}" } // Ours\n}`);
    expect(tree.readText('dev.json')).toMatch(/"\/agent-api\/\*\*"[^]*"\/\*\*"[^]*\/\/ Ours/);
    expect(tree.exists('proxy.conf.json')).toBe(false);
  });

  it.each([
    ['proxy.mjs', 'export default {};'],
    ['list.json', '[]'],
  ])('prints the route for %s, which it cannot edit', async (path, content) => {
    expect((await withProxy(path, content)).readText(path)).toBe(content);
    expect(log.join()).toContain(`Add this route to ${path}`);
  });

  it.each([
    [{ server: undefined }, '--server must be'],
    [{ server: 'localhost:9' }, 'with http:// or https://, not "localhost:9"'],
    [{ kind: 'rest' }, 'allowed values'],
    [{ project: 'other' }, 'one of the applications: desk'],
  ])('refuses %j', async (options, message) => {
    await expect(add(await newApp(), options)).rejects.toThrow(message);
  });
});
