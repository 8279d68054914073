import { preloadMarkdown } from 'ngx-sortie/markdown';
import { FILE_LIST } from '../composer/composer';
import { INTERRUPT_BODY } from '../interrupt/interrupt';
import { MESSAGE_ROWS } from '../messages/messages';
import { SUBAGENT_BODY } from '../subagent/subagent';
import { TOOL_CALL_BODY } from '../tool-call/tool-call';
import { VALUE_BODY } from '../value/value';

/** Fetches the views of messages and forms, and the markdown parser, after a chat's first render. */
export async function preloadFirstAnswer(): Promise<void> {
  await Promise.all([MESSAGE_ROWS.load(), INTERRUPT_BODY.load(), preloadMarkdown()]);
}

/**
 * Fetches the views of messages, forms, cards, calls and values, and the markdown parser. A test
 * that reads the page without waiting for it to be stable awaits this first.
 */
export async function preloadChat(): Promise<void> {
  const views = [SUBAGENT_BODY, TOOL_CALL_BODY, VALUE_BODY, FILE_LIST];
  await Promise.all([preloadFirstAnswer(), ...views.map((view) => view.load())]);
}
