import { Component } from '@angular/core';
import { ChatSubagents } from 'ngx-sortie/chat';
import { TransportError } from 'ngx-sortie';
import { EMPTY, throwError } from 'rxjs';
import { render } from '../fixtures/render';

describe('<chat-subagent>', () => {
  afterEach(() => jest.useRealTimers());

  it('nests, and shows a failure beside a finished sibling', async () => {
    const { script, one, all, text, send } = await render();
    send();
    const lead = script.dispatch('lead');
    lead.dispatch('field').finish('Fine');
    lead.dispatch('notam').fail('The service is down');

    expect(one('[data-name=lead] [data-name=field]').dataset['status']).toBe('complete');
    expect(text('[data-name=lead] [data-name=notam] chat-error')).toBe('The service is down');
    expect(all('[data-name=field] chat-subagent-body')).toEqual([]);
  });

  it('says once why it failed, when a tool has said the same', async () => {
    const { script, text, send } = await render();
    send();
    const notam = script.dispatch('notam');
    notam.callTool('lookup').fail('The service is down');
    notam.fail('The service is down');
    expect(text('chat-subagent').match(/The service is down/g)).toHaveLength(1);
  });

  it('stays as the reader left it, until it needs them', async () => {
    const { script, one, all, send, toggle } = await render();
    const isOpen = (name: string) => all(`[data-name=${name}] chat-subagent-body`).length > 0;
    send();
    const [kept, folded] = [script.dispatch('kept'), script.dispatch('folded')];
    toggle(one('[data-name=kept]'));
    toggle(one('[data-name=kept]'));
    toggle(one('[data-name=folded]'));
    kept.finish();
    folded.stream('More');
    expect([isOpen('kept'), isOpen('folded')]).toEqual([true, false]);

    folded.interrupt('Which one?');
    expect(isOpen('folded')).toBe(true);
  });

  it('hands the focus to its header when it folds', async () => {
    const { script, one, send } = await render();
    send();
    const child = script.dispatch('field');
    child.callTool('lookup');
    one('chat-tool-call button').focus();
    child.finish();
    expect(one('chat-subagent button')).toBe(document.activeElement);
  });

  it('says what its Stop button stops', async () => {
    const { script, one, click, send } = await render();
    send();
    const alone = script.dispatch('watch', '', { stopsAlone: true });
    script.dispatch('field').stream('Half');
    click('Stop watch');
    expect(one('[data-name=field]').dataset['status']).toBe('running');
    click('Stop the whole run');
    expect(one('[data-name=field][data-status=stopped] sortie-markdown').textContent).toBe('Half');
    await Promise.resolve();
    expect(script.stops).toEqual([alone.id, undefined]);
  });

  it('loads a restored transcript when it is opened, and not before', async () => {
    const { script, agent, one, text, toggle } = await render({ threadId: 'old' });
    const child = script.user('Go').dispatch('field');
    child.stream('Found it').finish('Found it');
    script.finish();
    const [subagent] = agent.subagents().values();
    one('chat-subagent');
    expect(subagent!.loadState()).toBe('unloaded');

    toggle(one('chat-subagent'));
    expect(text('chat-subagent-body')).toBe('Found it');
  });

  it('shows the result where the transcript cannot be had, and tries again after a failure', async () => {
    const { script, agent, one, text, click, toggle } = await render();
    const failures = [new Error('Offline'), new TransportError('Gone', 'unavailable')];
    const connect = script.connect.bind(script);
    script.connect = (id) => ({
      ...connect(id),
      load: () => (failures.length ? throwError(() => failures.shift()) : EMPTY),
    });
    agent.switchThread('old');
    script.user('Go').dispatch('field').finish('The report');
    script.finish();

    toggle(one('chat-subagent'));
    expect(text('chat-load-notice')).toContain('could not be loaded');
    click('Retry');
    expect(text('chat-subagent-body')).toMatch(/not available.*The report/);
  });

  it('shows its input as the brief, and what it returned as what it is', async () => {
    const { script, one, text, send, toggle } = await render();
    const url = 'data:image/png;base64,AAAA';
    send();
    script.dispatch('chart', '', { input: { airport: 'KASE' } }).finish({
      mimeType: 'image/png',
      url,
    });
    script.dispatch('winds').finish('{"gusts":[12,20]}');
    toggle(one('[data-name=chart]'));
    toggle(one('[data-name=winds]'));

    expect(text('[data-name=chart] .brief')).toBe('KASE');
    expect(one('[data-name=chart] img').getAttribute('src')).toBe(url);
    expect(JSON.parse(text('[data-name=winds] .json'))).toEqual({ gusts: [12, 20] });
  });

  it('counts elapsed time for every card on one timer, which ends with the last', async () => {
    const { script, all, send } = await render();
    jest.useFakeTimers();
    const start = jest.spyOn(globalThis, 'setInterval');
    const stop = jest.spyOn(globalThis, 'clearInterval');
    const elapsed = () => all('.elapsed').map((each) => each.textContent);
    send();
    const [first, second] = [script.dispatch('a'), script.dispatch('b')];
    elapsed();
    jest.advanceTimersByTime(2000);
    first.finish();
    jest.advanceTimersByTime(63_000);
    expect(elapsed()).toEqual(['2s', '1m 5s']);
    second.finish();
    elapsed();
    expect([start.mock.calls.length, stop.mock.calls.length]).toEqual([1, 1]);
  });

  it('is drawn outside the transcript by <chat-subagents>', async () => {
    @Component({ imports: [ChatSubagents], template: '<chat-subagents />' })
    class Roster {}
    const { script, agent, text } = await render({ host: Roster });
    void agent.submit({ message: 'Go' });
    script.stream('Root text').dispatch('field').stream('Child text');
    expect(text('sortie-markdown')).toBe('Child text');
  });
});
