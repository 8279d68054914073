import { TestBed } from '@angular/core/testing';
import { render } from '../fixtures/render';
import { Revealer } from './reveal';
import { Search } from './search';

describe('the shortcut', () => {
  it('is taken only inside a chat that has messages', async () => {
    const { one, send } = await render();
    const isTaken = (target: Element, init: KeyboardEventInit) =>
      !target.dispatchEvent(
        new KeyboardEvent('keydown', { key: 'f', bubbles: true, cancelable: true, ...init }),
      );
    expect(isTaken(one('[role=log]'), { ctrlKey: true })).toBe(false);
    send();
    expect(isTaken(document.body, { ctrlKey: true })).toBe(false);
    expect(isTaken(one('[role=log]'), {})).toBe(false);
    expect(isTaken(one('[role=log]'), { metaKey: true })).toBe(true);
  });
});

describe('Revealer', () => {
  it.each([
    ['musing', 'chat-aside'],
    ['outcome', '.result'],
    ['metar', 'button'],
  ])('unfolds the way to "%s"', async (query, holder) => {
    const { script, agent, fixture, one, send } = await render();
    send();
    const child = script.dispatch('weather');
    child.reason('A musing.').callTool('metar', {}).finish('Calm');
    child.finish('An outcome.');
    script.finish();
    const search = new Search(() => agent);
    search.query.set(query);
    const revealer = new Revealer(one('[role=log]'), async () => {
      TestBed.tick();
      await fixture.whenStable();
      return false;
    });

    const { element } = await revealer.reveal(search.current()!, search.pattern()!);
    expect(element.matches(`chat-subagent-body ${holder}`)).toBe(true);
    expect(element.textContent).toContain(query);
  });
});
