import { signal } from '@angular/core';
import fc from 'fast-check';
import { MessageWindow, PAGE, type WindowMode } from './message-window';

const numbers = (count: number, from = 0) => Array.from({ length: count }, (_, i) => from + i);

function setUp(count: number) {
  const all = signal(numbers(count));
  const mode = signal<WindowMode>('follow');
  return { all, mode, window: new MessageWindow(all, mode) };
}

describe('MessageWindow', () => {
  it('opens at the end of a thread, however long, and again for the next thread', () => {
    const { all, mode, window } = setUp(10_000);
    expect(window.items()).toEqual(numbers(PAGE, 10_000 - PAGE));
    mode.set('hold');
    window.showFirst();
    all.set(numbers(100, 1));
    expect(window.items().at(-1)).toBe(100);
  });

  it('keeps what the reader is looking at while messages arrive', () => {
    const { all, mode, window } = setUp(100);
    const [first] = window.items();
    mode.set('hold');
    all.set(numbers(1000));
    expect([window.items()[0], window.hasLater()]).toEqual([first, true]);
    mode.set('follow');
    expect(window.items().at(-1)).toBe(999);
  });

  it('is never empty or outside the thread, and ends at the newest when following', () => {
    const step = fc.oneof(
      fc.integer({ min: 1, max: 300 }),
      fc.constantFrom('earlier', 'later', 'first', 'follow', 'hold'),
    );
    const holds = fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
      const { all, mode, window } = setUp(50);
      for (const each of steps) {
        if (typeof each === 'number') all.set(numbers(each));
        else if (each === 'follow' || each === 'hold') mode.set(each);
        else if (each !== 'first') window.extend(each);
        else {
          mode.set('hold');
          window.showFirst();
        }
        const { start, end } = window.range();
        expect(start >= 0 && start < end && end <= all().length).toBe(true);
        if (mode() === 'follow') expect(end).toBe(all().length);
      }
    });
    fc.assert(holds, { seed: 6 });
  });
});
