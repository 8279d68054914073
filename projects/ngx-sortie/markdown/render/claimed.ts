import type { Claims } from '../claims';
import type { ViewElement, ViewNode } from './nodes';
import { scriptedLink } from './scripted-link';

/** Chinese and Japanese put no space around a path, so a name may also end where they begin. */
const WORD = /[\p{L}\p{N}_./@+-]+/gu;
const ASCII_WORD = /[\w./@+-]+/g;
/** In prose, a file called `notes` is only a word. */
const LIKE_A_PATH = /[./]/;

/** Describes a link that the host opens. */
export function claimedLink(target: string, label: ViewNode[], claims: Claims): ViewElement {
  return scriptedLink('md-claimed', target, label, ({ title }) => claims.open(title));
}

/** Describes prose, with a link for each known path in it. */
export function withPathLinks(text: string, claims: Claims, words = WORD): ViewNode[] {
  const nodes: ViewNode[] = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(words)) {
    let { length } = word;
    while (word[length - 1] === '.') length--;
    const name = word.slice(0, length);
    if (!LIKE_A_PATH.test(name)) continue;
    const path = claims.path(name);
    if (!path && words !== WORD) continue;
    const found = path
      ? [claimedLink(path, [name], claims)]
      : withPathLinks(name, claims, ASCII_WORD);
    nodes.push(text.slice(end, index));
    for (const node of found) nodes.push(node);
    end = index + length;
  }
  return [...nodes, text.slice(end)];
}
