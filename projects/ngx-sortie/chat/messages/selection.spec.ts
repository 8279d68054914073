import { signal } from '@angular/core';
import { MessageWindow, type WindowMode } from './message-window';
import { selectedRows } from './selected-rows';

function setUp(count: number) {
  const all = signal(Array.from({ length: count }, (_, index) => index));
  const mode = signal<WindowMode>('hold');
  return { all, mode, window: new MessageWindow(all, mode) };
}

describe('a window', () => {
  it('draws the page around an item, and stays if that is drawn', () => {
    const { window } = setUp(100);
    window.show(40);
    expect(window.range()).toEqual({ start: 34, end: 46 });
    window.show(45);
    expect(window.range()).toEqual({ start: 34, end: 46 });
    window.show(99);
    expect(window.range().end).toBe(100);
  });

  it('drops nothing that is selected, however far the reader scrolls', () => {
    const { window, mode } = setUp(300);
    window.showFirst();
    window.keepSelected(() => ({ start: 2, end: 3 }));
    while (window.hasLater()) window.extend('later', window.items().length - 1);
    expect(window.range()).toEqual({ start: 2, end: 300 });
    mode.set('follow');
    expect(window.range()).toEqual({ start: 2, end: 300 });
  });

  it.each([
    [100, 0],
    [2000, 1988],
  ])('jumps to the end of %i items and starts at %i', (count, start) => {
    const { window, mode } = setUp(count);
    window.showFirst();
    window.keepSelected(() => ({ start: 0, end: 1 }));
    mode.set('follow');
    expect(window.range()).toEqual({ start, end: count });
  });

  it('ignores the selection in another list', () => {
    const { window, all } = setUp(100);
    window.showFirst();
    window.keepSelected(() => ({ start: 0, end: 1 }));
    all.update((items) => items.map((item) => item + 1));
    expect(window.range()).toEqual({ start: 88, end: 100 });
  });
});

describe('selectedRows', () => {
  it.each([
    [10, 3, { start: 1, end: 4 }],
    [10, 1, { start: 1, end: 2 }],
    [201, 3, { start: 1, end: 4 }],
    [201, 1, undefined],
  ])('reads %i rows selected from the second to index %i', (count, to, expected) => {
    const host = document.body.appendChild(document.createElement('div'));
    const texts = Array.from({ length: count }, (_, index) => {
      const row = host.appendChild(document.createElement('p'));
      row.setAttribute('aria-posinset', `${index + 1}`);
      return row.appendChild(document.createTextNode('Text'));
    });
    getSelection()!.setBaseAndExtent(texts[1]!, 1, texts[to]!, 1);
    expect(selectedRows(host)).toEqual(expected);
    host.remove();
  });
});
