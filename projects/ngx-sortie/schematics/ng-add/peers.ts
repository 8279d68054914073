import { chain, type Rule } from '@angular-devkit/schematics';
import { addDependency, updateWorkspace } from '@schematics/angular/utility';

/** What the agent runs on. Only LangGraph needs its SDK. */
export type ServerKind = 'langgraph' | 'ag-ui';

interface Manifest {
  readonly dependencies?: Record<string, string>;
  readonly devDependencies?: Record<string, string>;
}

/** Adds the peers that the app lacks. The CDK's major version follows the app's Angular. */
export function addPeers(kind: ServerKind): Rule {
  return (tree) => {
    const { dependencies, devDependencies } = tree.readJson('package.json') as Manifest;
    const present = { ...devDependencies, ...dependencies };
    const major = present['@angular/core']?.match(/\d+/)?.[0];
    const peers = {
      '@angular/cdk': major ? `^${major}.0.0` : '^21 || ^22',
      ...(kind === 'langgraph' && { '@langchain/langgraph-sdk': '^1.17.0' }),
    };
    const missing = Object.entries(peers).filter(([name]) => !(name in present));
    return chain(missing.map(([name, range]) => addDependency(name, range)));
  };
}

/** A few small dependencies, ours and the SDK's, are CommonJS, which every build would warn of. */
export function allowCommonJs(projectName: string, kind: ServerKind): Rule {
  return updateWorkspace(({ projects }) => {
    const options = projects.get(projectName)?.targets.get('build')?.options;
    if (!options) return;
    const allowed = options['allowedCommonJsDependencies'];
    const known = Array.isArray(allowed) ? [...allowed] : [];
    const sdk = kind === 'langgraph' ? ['p-queue'] : [];
    const needed = ['partial-json', 'debug', 'ieee754', ...sdk];
    options['allowedCommonJsDependencies'] = [...new Set([...known, ...needed])];
  });
}
