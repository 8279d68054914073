import { posix } from 'node:path';
import type { Rule } from '@angular-devkit/schematics';
import { updateWorkspace } from '@schematics/angular/utility';
import { JSONFile } from '@schematics/angular/utility/json-file';

/** Not `/api`, which an app's own backend is likely to have. */
export const API_PATH = '/agent-api';

/** Makes `ng serve` pass `API_PATH` to the server, beside any routes that it already proxies. */
export function addProxy(projectName: string, server: string): Rule {
  const key = `${API_PATH}/**`;
  const route = { target: server, changeOrigin: true, pathRewrite: { [`^${API_PATH}`]: '' } };

  return (tree, { logger }) =>
    updateWorkspace(({ projects }) => {
      const project = projects.get(projectName);
      const serve = project?.targets.get('serve');
      const askToAdd = (place: string): void =>
        logger.warn(`Add this route to ${place}: ${JSON.stringify({ [key]: route })}`);
      if (!project || !serve) return askToAdd("your development server's proxy");

      const options = (serve.options ??= {});
      const named = [options, ...Object.values(serve.configurations ?? {})]
        .map((each) => each?.['proxyConfig'])
        .filter((path) => typeof path === 'string');
      if (named.length === 0) {
        named.push((options['proxyConfig'] = posix.join(project.root, 'proxy.conf.json')));
      }

      for (const path of new Set(named)) {
        if (path.endsWith('.json') && !tree.exists(path)) tree.create(path, '{}\n');
        const file = path.endsWith('.json') ? new JSONFile(tree, path) : undefined;
        if (!file || Array.isArray(file.get([]))) askToAdd(path);
        else if (file.get([key]) === undefined) file.modify([key], route, () => 0);
        else logger.info(`${path} already has a route for ${API_PATH}, which was kept.`);
      }
    });
}
