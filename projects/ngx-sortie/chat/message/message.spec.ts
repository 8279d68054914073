import { Clipboard } from '@angular/cdk/clipboard';
import { Component } from '@angular/core';
import type { AgentEvent, PartData, Role } from 'ngx-sortie';
import { Chat, type Feedback } from 'ngx-sortie/chat';
import { render } from '../fixtures/render';

const message = (parts: PartData[], role: Role = 'assistant'): AgentEvent => ({
  type: 'message',
  message: { id: 'm', role, parts },
});

describe('parts', () => {
  it('folds adjacent calls of one name into a strip, which opens on a failure', async () => {
    const { script, all, text, send } = await render();
    const shown = () => all('chat-tool-call').map((call) => call.dataset['name']);
    send();
    const [, second] = [script.callTool('read'), script.callTool('read')];
    script.callTool('write');
    script.callTool('read');
    expect(text('[data-count="2"] .count')).toBe('2 calls');
    expect(shown()).toEqual(['write', 'read']);

    second!.fail('No such file');
    expect(shown()).toEqual(['read', 'read', 'write', 'read']);
    expect(text('chat-tool-call[data-status=error]')).toContain('No such file');
  });

  it('folds calls from one round after another into the same strip', async () => {
    const { script, all, send } = await render();
    send();
    for (const name of ['read', 'read', 'read', 'write', 'read']) script.callTool(name).finish();
    script.stream('Once more').callTool('read');
    const counts = all('chat-tool-calls').map((calls) => calls.dataset['count']);
    expect(counts).toEqual(['3', '1', '1', '1']);
  });

  it('folds a large result, and shows it in steps', async () => {
    const { script, one, send, toggle } = await render();
    const shownLength = () => one('chat-value p').textContent.length;
    send();
    script.callTool('dump').finish('x'.repeat(1_000_000));
    toggle(one('chat-tool-call'));
    const lengths = [1, 2, 3, 4].map(() => {
      const length = shownLength();
      one('chat-value button').click();
      return length;
    });
    expect(lengths).toEqual([600, 30_000, 1_000_000, 600]);
  });

  it('folds reasoning, and shows a summary as a divider', async () => {
    const { script, one, text, send, toggle } = await render();
    send();
    script.emit(message([{ type: 'text', text: 'So far' }], 'summary')).reason('Hmm');
    expect(text('[data-role=summary]')).toBe('Earlier messages were summarized');
    expect(text('[data-role=assistant]')).toBe('Reasoning');
    toggle(one('[data-role=assistant]'));
    expect(text('sortie-markdown')).toBe('Hmm');
  });

  it('links only to web pages, and loads no remote image', async () => {
    const { script, all, send } = await render();
    const bad = 'javascript:alert(1)';
    const [page, image] = ['https://example.com/a', 'https://example.com/b.png'];
    send('<img src=x>');
    script.emit(
      message([
        { type: 'text', text: 'See', citations: [{ url: page }, { url: page }, { url: bad }] },
        { type: 'media', mimeType: 'image/png', url: image },
        { type: 'media', mimeType: 'text/plain', url: bad },
      ]),
    );
    expect(all('img')).toEqual([]);
    expect(all('a').map((link) => link.getAttribute('href'))).toEqual([page, null, image, null]);
  });

  it('shows a plan as steps, with the later ones waiting', async () => {
    const { script, agent, all, text, send } = await render();
    send();
    const steps = [
      { names: ['field', 'field'], order: 'sequence' },
      { names: ['briefer'], order: 'parallel' },
    ] as const;
    const origin = { messageId: 'm', step: 0 };
    script.emit(message([{ type: 'plan', steps }]));
    script.emit({ type: 'subagent', id: 'a', name: 'field', status: 'running', origin });

    expect(all('li:first-child :is(chat-subagent, .waiting)')).toHaveLength(2);
    expect(text('li[data-status=waiting] .waiting')).toBe('briefer Waiting');
    agent.stop();
    expect(text('li[data-status=waiting] .waiting')).toBe('briefer Not started');
  });
});

describe('turn actions', () => {
  async function twoTurns(setup: Parameters<typeof render>[0]) {
    const chat = await render(setup);
    for (const word of ['one', 'two']) {
      chat.send(`Say ${word}`);
      chat.script.stream(word).finish();
    }
    const [, first, prompt, second] = chat.all('chat-message');
    return { ...chat, first, prompt, second, last: () => chat.script.requests.at(-1) };
  }

  it('are only Copy where the transport cannot branch', async () => {
    const copy = jest.fn(() => true);
    const providers = [{ provide: Clipboard, useValue: { copy } }];
    const { one, buttons, click, second } = await twoTurns({ providers });
    expect(new Set(buttons(one('chat-messages')))).toEqual(new Set(['Copy message']));
    click('Copy message', second);
    expect(copy).toHaveBeenCalledWith('two');
  });

  it('edit a message on a new branch', async () => {
    const { agent, one, click, type, prompt, last } = await twoTurns({ canBranch: true });
    click('Edit message', prompt);
    type(one('textarea', prompt), 'Say three');
    click('Send', prompt);
    expect(last()).toMatchObject({
      after: agent.messages()[1]!.id,
      messages: [{ parts: [{ text: 'Say three' }] }],
    });
  });

  it('go on from an earlier answer', async () => {
    const { agent, text, click, send, first } = await twoTurns({ canBranch: true });
    click('Go on from here', first);
    expect(text('chat-composer .tray')).toBe('Going on from: one');
    send('Instead');
    expect(agent.messages().map((each) => each.text())).toEqual(['Say one', 'one', 'Instead']);
  });

  it('leave an edit and a chosen answer behind with their thread', async () => {
    const { agent, all, click, first } = await twoTurns({ canBranch: true });
    click('Go on from here', first);
    click('Edit message');
    expect(all('.tray, chat-message-editor')).toHaveLength(2);
    agent.switchThread(null);
    expect(all('.tray, chat-message-editor')).toEqual([]);
  });

  it('give feedback to an app that listens, and can take it back', async () => {
    const given: Feedback[] = [];
    @Component({ imports: [Chat], template: '<chat (feedback)="given.push($event)" />' })
    class Listening {
      given = given;
    }
    const { click, first } = await twoTurns({ host: Listening });
    for (const name of ['Good answer', 'Bad answer', 'Bad answer']) click(name, first);
    expect(given.map(({ rating }) => rating)).toEqual(['good', 'bad', null]);
    expect(given[0]!.message.text()).toBe('one');
  });
});
