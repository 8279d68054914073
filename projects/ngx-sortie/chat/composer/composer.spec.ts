import { Component, signal } from '@angular/core';
import { ChatComposer } from 'ngx-sortie/chat';
import { render } from '../fixtures/render';

describe('<chat-composer>', () => {
  it.each([
    ['Enter', {}, 1],
    ['Shift+Enter', { shiftKey: true }, 0],
    ['the Enter that ends a composition', { isComposing: true }, 0],
    ['the same in Safari', { keyCode: 229 }, 0],
  ])('on %s', async (_, key, sent) => {
    const { script, one, type } = await render();
    type(one('textarea'), 'Hello');
    one('textarea').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ...key }));
    expect(script.requests).toHaveLength(sent);
    expect(one('textarea')).toHaveProperty('value', sent ? '' : 'Hello');
  });

  it('queues during a run, and lets a queued message be removed', async () => {
    const { script, all, click, send } = await render();
    for (const text of ['First', 'Second', 'Third']) send(text);
    click('Remove Second');
    expect(all('[role=listitem]').map((item) => item.textContent)).toEqual(['Third']);
    script.finish();
    expect(script.requests[1]).toMatchObject({ messages: [{ parts: [{ text: 'Third' }] }] });
  });

  it('works alone, with a two-way draft and no attachments', async () => {
    @Component({
      imports: [ChatComposer],
      template: '<chat-composer [(draft)]="draft" [attachments]="false" />',
    })
    class Alone {
      draft = signal('Given');
    }
    const { fixture, one, type, buttons } = await render({ host: Alone });
    expect(one('textarea')).toHaveProperty('value', 'Given');
    type(one('textarea'), 'Typed');
    expect(fixture.componentInstance.draft()).toBe('Typed');
    expect(buttons()).toEqual(['Send']);
  });
});
