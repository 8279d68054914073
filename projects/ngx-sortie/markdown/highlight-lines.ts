import type { EnvironmentInjector } from '@angular/core';
import type { CodeToken } from './highlighter';
import { lowlight } from './render/grammars';
import { colourLines } from './render/highlight';
import { inGroups, type ViewNode } from './render/nodes';
import { MarkdownStyles } from './styles';

/** The code after this many characters stays plain. */
const MAX_COLOURED = 200_000;

/** Gives the tokens of each line of `code`, and adds their colours to the page. */
export function highlightLines(
  code: string,
  language: string,
  injector: EnvironmentInjector,
): CodeToken[][] {
  if (!injector.destroyed) injector.get(MarkdownStyles);
  const lines: CodeToken[][] = [[]];
  const add = (node: ViewNode, className: string): void => {
    if (typeof node !== 'string') {
      for (const child of node.children) add(child, node.attributes['class'] ?? className);
      return;
    }
    node.split('\n').forEach((text, index) => {
      if (index) lines.push([]);
      if (text) lines.at(-1)?.push({ text, className });
    });
  };
  let before = '';
  let length = 0;
  for (const group of inGroups(code.split(/\r?\n/))) {
    const text = group.join('\n') + '\n';
    length += text.length;
    const coloured =
      length > MAX_COLOURED ? undefined : colourLines({ text, language }, before, lowlight);
    for (const node of coloured?.nodes ?? [text]) add(node, '');
    before = coloured?.after ?? '';
  }
  return lines.slice(0, -1);
}
