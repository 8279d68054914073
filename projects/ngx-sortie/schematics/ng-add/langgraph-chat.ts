import type { Rule } from '@angular-devkit/schematics';
import { addChat } from './chat';
import { langGraphProvider } from './providers';

/** A schematic of its own, because a schema cannot ask a question only after a certain answer. */
export function langGraphChat({
  project,
  assistant,
}: {
  project: string;
  assistant: string;
}): Rule {
  return addChat(project, langGraphProvider(assistant));
}
