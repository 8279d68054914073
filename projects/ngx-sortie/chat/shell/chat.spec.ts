import { Component } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { Chat, provideChatStrings } from 'ngx-sortie/chat';
import { MARKDOWN_LABELS } from 'ngx-sortie/markdown';
import { ScriptedAgent } from 'ngx-sortie/testing';
import { render } from '../fixtures/render';

describe('<chat>', () => {
  it('sends a suggestion, and streams each child into its own card', async () => {
    const { script, all, one, text } = await render();
    all('chat-welcome button')[1]!.click();
    const field = script.dispatch('field', 'KASE field');
    const weather = script.dispatch('weather', 'KASE weather');
    weather.stream('Wind ', 'calm');
    field.stream('7,820 ft');

    expect(all('chat-welcome')).toEqual([]);
    expect(text('[data-role=user] p')).toBe('Weather at KASE?');
    expect(text('sortie-markdown', one('[data-name=weather]'))).toBe('Wind calm');
    expect(text('sortie-markdown', one('[data-name=field]'))).toBe('7,820 ft');

    weather.finish('Wind calm');
    expect(one('[data-name=weather]').dataset['status']).toBe('complete');
    expect(all('[data-name=weather] sortie-markdown')).toEqual([]);
  });

  it('keeps a refused message, names the cause, and sends it again on Retry', async () => {
    const { script, one, all, text, click, send } = await render();
    send('Hello');
    script.refuse(401);
    expect(text('[role=alert]')).toContain('not signed in');
    expect(text('chat-message[data-status=unsent]')).toMatch(/Hello.*Not sent/);

    click('Retry');
    script.stream('Hi').finish();
    expect(all('[role=alert]')).toEqual([]);
    expect(one('[data-role=user]').dataset['status']).toBe('complete');
  });

  it('marks text that was stopped', async () => {
    const { script, text, click, send } = await render();
    send();
    script.stream('Half a sen');
    click('Stop');
    expect(text('chat-message[data-status=stopped]')).toMatch(/Half a sen.*Stopped/);
  });

  it('shows that it works only while nothing else moves', async () => {
    const { script, text, send } = await render();
    send();
    expect(text('chat-run-state')).toBe('Working…');
    const call = script.callTool('lookup');
    expect(text('chat-run-state')).toBe('');
    call.finish('ok');
    expect(text('chat-run-state')).toBe('Working…');
    script.finish();
    expect(text('chat-run-state')).toBe('');
  });

  it('announces dispatches, approvals and the finished answer, and no token', async () => {
    const { script, all, click, send } = await render();
    const heard = () => all('chat-announcer p').map((line) => line.textContent);
    send();
    script.stream('Starting');
    expect(heard()).toEqual([]);

    const filer = script.dispatch('filer');
    expect(heard()).toEqual(['Dispatched filer.']);
    filer.callTool('file').requestApproval();
    script.finish();
    click('Approve');
    filer.finish();
    script.stream('It is **filed**');
    expect(heard()).toEqual(['Dispatched filer.', 'Approval needed: file']);
    script.finish();
    expect(heard().at(-1)).toBe('It is filed');
  });

  it('announces an answer that a queued message follows at once', async () => {
    const { script, all, send } = await render();
    send('First');
    script.stream('The first answer');
    send('Second');
    script.finish();
    expect(all('chat-announcer p').map((line) => line.textContent)).toEqual(['The first answer']);
  });

  it("does not ask for an answer that the page's own tool gives", async () => {
    const browserTools = [
      { name: 'locate', description: '', execute: () => new Promise(() => undefined) },
    ];
    const { agent, script, all, send } = await render({ browserTools });
    send();
    script.callTool('locate').runInBrowser();
    script.finish();
    expect([agent.interrupts().length, all('chat-announcer p')]).toEqual([1, []]);
  });

  it('shares nothing with another chat on the page', async () => {
    const other = new ScriptedAgent();
    @Component({
      selector: 'app-other',
      imports: [Chat],
      providers: [other.provide()],
      template: '<chat />',
    })
    class Other {}
    @Component({ imports: [Chat, Other], template: '<main><chat /></main><app-other />' })
    class Both {}
    const { script, one, all, text, type, click } = await render({ host: Both });
    type(one('app-other textarea'), 'Unsent');
    type(one('main textarea'), 'Hello');
    click('Send', one('main'));
    script.stream('Hi').finish();
    expect(text('main [data-role=assistant]')).toBe('Hi');
    expect([other.requests, all('app-other chat-message')]).toEqual([[], []]);
    expect(one('app-other textarea')).toHaveProperty('value', 'Unsent');
  });

  it('takes its strings from one injectable', async () => {
    const providers = provideChatStrings({
      welcome: 'Wie kann ich helfen?',
      send: 'Senden',
      markdown: { copy: 'Kopieren' },
    });
    const { text, one, buttons } = await render({ providers });
    expect(text('h2')).toBe('Wie kann ich helfen?');
    expect(buttons(one('chat-composer'))).toEqual(['Attach files', 'Senden']);
    expect(TestBed.inject(MARKDOWN_LABELS)).toMatchObject({ copy: 'Kopieren', copied: 'Copied' });
  });
});
