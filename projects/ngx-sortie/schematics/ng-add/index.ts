import { chain, schematic, SchematicsException, type Rule } from '@angular-devkit/schematics';
import { readWorkspace } from '@schematics/angular/utility';
import { addChat } from './chat';
import { addPeers, allowCommonJs, type ServerKind } from './peers';
import { agUiProvider } from './providers';
import { addProxy } from './proxy';

interface Options {
  readonly project?: string;
  readonly kind: ServerKind;
  readonly server?: string;
  readonly assistant?: string;
}

/** Installs the peers, and adds a development proxy and a component that shows `<chat>`. */
export function ngAdd({ project: wanted, kind, server = '', assistant }: Options): Rule {
  return async (tree) => {
    if (!/^https?:\/\//i.test(server) || !URL.canParse(server)) {
      throw new SchematicsException(
        `--server must be your server's URL, with http:// or https://, not "${server}".`,
      );
    }
    const applications = [...(await readWorkspace(tree)).projects].filter(
      ([, { extensions }]) => extensions['projectType'] === 'application',
    );
    const [match, other] = applications.filter(([name]) => !wanted || name === wanted);
    if (!match || other) {
      const names = applications.map(([name]) => name).join(', ') || 'there are none';
      throw new SchematicsException(`--project must name one of the applications: ${names}.`);
    }
    const [name] = match;
    const endpoint = new URL(server);
    const chat =
      kind === 'ag-ui'
        ? [addProxy(name, endpoint.origin), addChat(name, agUiProvider(endpoint))]
        : [addProxy(name, server), schematic('langgraph-chat', { project: name, assistant })];
    return chain([addPeers(kind), allowCommonJs(name, kind), ...chat]);
  };
}
