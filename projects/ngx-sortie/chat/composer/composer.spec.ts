import { Component, signal } from '@angular/core';
import { By } from '@angular/platform-browser';
import { ChatComposer } from 'ngx-sortie/chat';
import { render } from '../fixtures/render';
// Loaded here, so that compiling it is no part of a test's time.
import './files/prepare-files';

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

  it('keeps attached files with their thread', async () => {
    const { agent, fixture, all, text } = await render();
    const composer = fixture.debugElement
      .query(By.directive(ChatComposer))
      .injector.get(ChatComposer);
    await composer.attach([new File(['x'], 'notes.md'), new File([], 'empty.txt')]);
    agent.switchThread('other');
    expect(all('chat-composer :is(chat-media, [role=alert])')).toEqual([]);
    agent.switchThread(null);
    expect(text('chat-composer chat-media')).toBe('notes.md');
  });

  it('does not send a waiting message whose file is removed', async () => {
    const { fixture, script, one, text, click, send } = await render();
    const composer = fixture.debugElement
      .query(By.directive(ChatComposer))
      .injector.get(ChatComposer);
    const attaching = composer.attach([new File(['x'], 'notes.md')]);
    send('Read this');
    expect(text('chat-composer [role=status]')).toContain('when its files are ready');
    click('Remove notes.md');
    await attaching;
    expect(one('textarea')).toHaveProperty('value', 'Read this');
    expect(script.requests).toEqual([]);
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
