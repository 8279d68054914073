import { Component, signal } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { ChatPopup } from 'ngx-sortie/chat';
import { render } from '../fixtures/render';

@Component({ imports: [ChatPopup], template: '<chat-popup [(open)]="isOpen" />' })
class Host {
  readonly isOpen = signal(false);
}

const composer = () => (TestBed.tick(), document.querySelector('textarea'));
const escape = (init = {}) =>
  composer()!.dispatchEvent(
    new KeyboardEvent('keydown', { key: 'Escape', bubbles: true, ...init }),
  );

describe('<chat-popup>', () => {
  it('opens on the composer, closes on Escape, and keeps the draft', async () => {
    const { fixture, click, type, one } = await render({ host: Host });
    expect(composer()).toBeNull();
    click('Open chat');
    expect(composer()).toBe(document.activeElement);
    type(composer()!, 'Half a thought');

    escape({ isComposing: true });
    expect(fixture.componentInstance.isOpen()).toBe(true);
    escape();
    expect([composer(), document.activeElement]).toEqual([null, one('.launcher')]);

    fixture.componentInstance.isOpen.set(true);
    expect(composer()!.value).toBe('Half a thought');
  });

  it('says that an answer is needed while it is closed', async () => {
    const { agent, script, buttons } = await render({ host: Host });
    void agent.submit({ message: 'Go' });
    script.interrupt('Which alternate?');
    script.finish();
    expect(buttons()).toEqual(['Open chat. It needs your answer']);
  });
});
