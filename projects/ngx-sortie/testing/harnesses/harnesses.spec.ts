// The fresh apps run this file under Vitest too, so it uses only what both runners have.
import { TestbedHarnessEnvironment } from '@angular/cdk/testing/testbed';
import { Component } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { Chat } from 'ngx-sortie/chat';
import { ChatHarness, ComposerHarness, ScriptedAgent } from 'ngx-sortie/testing';

@Component({ imports: [Chat], template: '<chat />' })
class Page {}

async function start() {
  const script = new ScriptedAgent();
  TestBed.configureTestingModule({ providers: [script.provide()] });
  const loader = TestbedHarnessEnvironment.loader(TestBed.createComponent(Page));
  const chat = await loader.getHarness(ChatHarness.with({ status: 'idle' }));
  await chat.send('Go');
  return { script, chat };
}

describe('the harnesses', () => {
  it('read the root apart from its cards, and a card apart from its own', async () => {
    const { script, chat } = await start();
    const lead = script.stream('Asking **now**.').dispatch('lead', 'Survey');
    lead.stream('Delegating.').dispatch('weather', 'KASE').stream('Calm.');
    script.dispatch('weather', 'KDEN').finish('Windy.');

    expect(await chat.getMessages()).toEqual(['Go', 'Asking now.']);
    expect(await chat.getCards({ name: 'weather' })).toHaveLength(2);
    const card = await chat.getCard({ brief: 'Survey' });
    expect(await card.getText()).toContain('Delegating.');
    expect(await card.getText()).not.toContain('Calm.');
    expect(await (await card.getCard()).getText()).toContain('Calm.');
  });

  it('open, fold and stop a card', async () => {
    const { script, chat } = await start();
    script.dispatch('weather').finish('Windy.');
    const { id } = script.dispatch('fields', '', { stopsAlone: true });

    const done = await chat.getCard({ status: 'complete' });
    await done.open();
    expect(await done.getText()).toContain('Windy.');
    await done.fold();
    expect(await done.getText()).toBe('');
    await (await chat.getCard({ status: 'running' })).stop();
    expect(script.stops).toEqual([id]);
  });

  it('make each decision on an approval', async () => {
    const { script, chat } = await start();
    const filer = script.dispatch('filer');
    const decisions = ['approve', 'edit', 'reject', 'respond'] as const;
    const ids = ['KASE', 'KDEN', 'KEGE', 'KSFO'].map((to) =>
      filer.callTool('file', { to, crew: 2 }).requestApproval({ decisions, group: 'all' }),
    );
    script.finish();

    const card = await chat.getCard({ status: 'suspended' });
    expect(await card.getApprovals({ name: 'file' })).toHaveLength(4);
    const first = await card.getApproval({ text: /KASE/ });
    await first.approve();
    expect(await first.isAnswered()).toBe(true);
    await (await card.getApproval({ text: /KDEN/ })).edit({ to: 'KCOS' });
    await (await card.getApproval({ text: /KEGE/ })).reject('Closed');
    await (await card.getApproval({ text: /KSFO/ })).respond('Filed by phone');
    expect(script.requests[1]).toHaveProperty('answers', {
      [ids[0]!]: { type: 'approve' },
      [ids[1]!]: { type: 'edit', args: { to: 'KCOS', crew: 2 } },
      [ids[2]!]: { type: 'reject', reason: 'Closed' },
      [ids[3]!]: { type: 'respond', message: 'Filed by phone' },
    });
  });

  it('write, stop and retry', async () => {
    const { script, chat } = await start();
    script.fail('Overloaded');
    expect(await chat.getError()).toBe('Overloaded');
    await chat.retry();

    const composer = await chat.getComposer();
    expect([await composer.canSend(), await composer.canStop()]).toEqual([false, true]);
    await composer.setValue('Later');
    expect(await chat.hasHarness(ComposerHarness.with({ value: 'Later' }))).toBe(true);
    await composer.stop();
    expect([await chat.getStatus(), await chat.getError()]).toEqual(['idle', null]);
  });
});
