// The least that a page can do: append plain text, once a frame.
import { API_URL, threadInAddress } from '../apps/address';
import { streamText, type PlainMessage } from '../apps/text-stream';

const add = <Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag, className = '') =>
  parent.appendChild(Object.assign(document.createElement(tag), { className }));

const root = document.querySelector('bench-root')!;
const thread = add(add(root, 'div', 'viewport-of-page follows'), 'div', 'thread');
const texts = new Map<string, Text>();
const waiting = new Map<string, string>();

function draw(): void {
  for (const [id, text] of waiting) {
    if (!texts.has(id)) texts.set(id, add(thread, 'p', 'plain').appendChild(new Text()));
    texts.get(id)!.appendData(text);
  }
  waiting.clear();
}

function append({ id, content }: PlainMessage): void {
  if (waiting.size === 0) requestAnimationFrame(draw);
  waiting.set(id, (waiting.get(id) ?? '') + content);
}

const state = await fetch(`${API_URL}/threads/${threadInAddress()}/state`);
(await state.json()).values.messages.forEach(append);

const box = add(root, 'input');
box.ariaLabel = 'Message';
box.onkeydown = ({ key }) => key === 'Enter' && streamText(box.value, append);
