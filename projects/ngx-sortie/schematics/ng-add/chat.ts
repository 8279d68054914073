import { posix } from 'node:path';
import type { Rule } from '@angular-devkit/schematics';
import { readWorkspace } from '@schematics/angular/utility';
import { replacePlaceholder } from './placeholder';
import type { ProviderSource } from './providers';
import { API_PATH } from './proxy';

function componentSource(selector: string, provider: ProviderSource): string {
  return `import { ChangeDetectionStrategy, Component } from '@angular/core';
import { Chat } from 'ngx-sortie/chat';
${provider.statement}

@Component({
  selector: '${selector}',
  imports: [Chat],
  // ng serve proxies ${API_PATH} to the agent's server. In production, your web server must.
  providers: ${provider.list},
  template: \`
    <chat>
      <div welcome>
        <ng-content><h2>How can I help?</h2></ng-content>
      </div>
    </chat>
  \`,
  styles: ':host { display: contents; }',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class AgentChat {}
`;
}

/** Adds a component that provides the agent and shows the chat. */
export function addChat(projectName: string, provider: ProviderSource): Rule {
  return async (tree, { logger }) => {
    const project = (await readWorkspace(tree)).projects.get(projectName);
    if (!project) return;
    const folder = posix.join(project.sourceRoot ?? posix.join(project.root, 'src'), 'app');
    const path = `${folder}/agent-chat.ts`;
    if (tree.exists(path)) return logger.info(`${path} already exists, and was kept.`);

    const selector = `${project.prefix || 'app'}-agent-chat`;
    tree.create(path, componentSource(selector, provider));
    if (replacePlaceholder(tree, folder, selector)) return;
    logger.info(`To show the chat, import AgentChat from ${path} and add <${selector} />.`);
  };
}
