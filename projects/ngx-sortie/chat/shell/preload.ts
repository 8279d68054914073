import { preloadMarkdown } from 'ngx-sortie/markdown';
import { INTERRUPT_BODY } from '../interrupt/interrupt';
import { MESSAGE_ROWS } from '../messages/messages';

/**
 * Fetches the views of messages and forms, and the markdown parser. `<chat>` does so after its first
 * render. A test that reads the page without waiting for it to be stable awaits this first.
 */
export async function preloadChat(): Promise<void> {
  await Promise.all([MESSAGE_ROWS.load(), INTERRUPT_BODY.load(), preloadMarkdown()]);
}
