import type { Tokens } from 'marked';
import type { RenderContext } from './context';
import { drawLines } from './highlight';
import { h, inGroups, scrollable, type ViewElement } from './nodes';

const COPIED_MS = 2000;
const wired = new WeakSet<Element>();

/** Describes a code block, or the application's component for it once its fence has closed. */
export function renderCode(
  { raw, text, lang = '' }: Tokens.Code,
  context: RenderContext,
): ViewElement {
  const language = context.decode(/^\S*/.exec(lang)?.[0] ?? '');
  const block = codeBlock(text, language, context);
  if (!context.outlets || !isClosed(raw)) return block;
  const parts = { value: text, content: [block], fallback: [block] };
  return context.outlets.describe('fence', language, parts) ?? block;
}

function isClosed(raw: string): boolean {
  const lines = raw.trim().split('\n');
  const fence = /^(?:`{3,}|~{3,})/.exec(lines[0] ?? '')?.[0];
  return !!fence && lines.length > 1 && !!lines.at(-1)?.trimStart().startsWith(fence);
}

/** A header with the language and a copy button, then groups of lines. */
function codeBlock(text: string, language: string, context: RenderContext): ViewElement {
  const { labels } = context;
  const groups = inGroups(text.replace(/\n$/, '').split('\n')).map((group, index, all) => {
    const lines = { text: group.join('\n') + '\n', language };
    const eager = index === 0 || index === all.length - 1;
    return h('span', { class: 'md-lines' }, [lines.text], (element) =>
      drawLines(element, lines, eager, context),
    );
  });
  return h('div', { class: 'md-code', dir: 'ltr' }, [
    h('div', { class: 'md-code-header' }, [
      h('span', {}, [language || labels.code]),
      h('button', { type: 'button', 'aria-live': 'polite' }, [], (button) =>
        wireCopyButton(button, context),
      ),
    ]),
    h('pre', scrollable('md-code-body', labels.code), [h('code', {}, groups)]),
  ]);
}

function wireCopyButton(button: Element, { labels, copy }: RenderContext): void {
  if (wired.has(button)) return;
  wired.add(button);
  button.textContent = labels.copy;
  let timer: ReturnType<typeof setTimeout> | undefined;
  button.addEventListener('click', () => {
    const code = button.parentElement?.nextElementSibling?.textContent ?? '';
    // Without its last line break, a command pasted into a terminal does not run at once.
    if (!copy(code.slice(0, -1))) return;
    button.textContent = labels.copied;
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = labels.copy), COPIED_MS);
  });
}
