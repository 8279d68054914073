/** @jest-environment node */
import '@angular/compiler';
import { Component, destroyPlatform } from '@angular/core';
import { bootstrapApplication, provideClientHydration } from '@angular/platform-browser';
import { provideServerRendering, renderApplication } from '@angular/platform-server';
import { Chat } from 'ngx-sortie/chat';
import { ScriptedAgent } from 'ngx-sortie/testing';

@Component({
  selector: 'app-root',
  imports: [Chat],
  template: `<chat [suggestions]="['Hello']"><p sidebar>Roster</p></chat>`,
})
class App {}

function renderOnServer(script: ScriptedAgent, threadId?: string) {
  destroyPlatform();
  const providers = [
    provideServerRendering(),
    provideClientHydration(),
    script.provide({ threadId }),
  ];
  return renderApplication((context) => bootstrapApplication(App, { providers }, context), {
    document: '<app-root></app-root>',
  });
}

it('renders on a server, with no browser globals and no request', async () => {
  const script = new ScriptedAgent();
  const welcome = await renderOnServer(script);
  expect(welcome).toMatch(/<chat [^>]*ngh=.*How can I help\?.*Hello.*<textarea.*Roster/s);
  expect(await renderOnServer(script, 'thread-1')).toContain('Opening the conversation…');
  expect(script.isListening).toBe(false);
});
