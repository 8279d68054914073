/** Safari ends a composition before its Enter arrives, and marks that key only by this code. */
const IME_KEY_CODE = 229;

/** Whether this key sends the text. If so, it is kept from adding a line. */
export function sendsOnEnter(event: KeyboardEvent): boolean {
  const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
  if (event.key !== 'Enter' || event.shiftKey || isComposing) return false;
  // A touch keyboard has no Shift+Enter, so its Enter is the only way to add a line.
  const isTouch = globalThis.matchMedia?.('(pointer: coarse)').matches;
  if (isTouch && !event.ctrlKey && !event.metaKey) return false;
  event.preventDefault();
  return true;
}
