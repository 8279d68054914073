import { Component } from '@angular/core';
import fc from 'fast-check';
import { injectAgent, type Decision } from 'ngx-sortie';
import { ChatInterrupt } from 'ngx-sortie/chat';
import { render } from '../fixtures/render';

const decisions: Decision[] = ['approve', 'edit', 'reject', 'respond'];

async function setUp() {
  const chat = await render();
  chat.send();
  const answers = () => {
    const request = chat.script.requests.at(-1)!;
    return request.type === 'resume' ? Object.values(request.answers) : [];
  };
  const fields = () => chat.all('chat-interrupt .sortie-field');
  return { ...chat, answers, fields };
}

async function setUpApproval() {
  const chat = await setUp();
  const call = chat.script.dispatch('filer').callTool('file', { to: 'KDEN', altitude: 17000 });
  call.requestApproval({ decisions });
  chat.script.finish();
  return chat;
}

describe('an approval', () => {
  it('shows once, on the call that asked, and leaves the focus there', async () => {
    const { one, all, click, answers, script } = await setUpApproval();
    expect(all('chat-interrupt')).toEqual([
      one('chat-subagent[data-status=suspended] chat-tool-call chat-interrupt'),
    ]);
    click('Approve');
    expect(answers()).toEqual([{ type: 'approve' }]);
    script.accept();
    expect(all('chat-interrupt')).toEqual([]);
    expect(document.activeElement).toBe(one('chat-tool-call button'));
  });

  it('takes edited arguments with their types, and says what is wrong', async () => {
    const { click, type, text, fields, answers } = await setUpApproval();
    click('Edit');
    type(fields()[0]!, '007');
    type(fields()[1]!, '12,000');
    click('Approve');
    expect(text('[role=alert]')).toContain('altitude must be a whole number');
    expect(answers()).toEqual([]);

    type(fields()[1]!, '19000');
    click('Approve');
    expect(answers()).toEqual([{ type: 'edit', args: { to: '007', altitude: 19000 } }]);
  });

  it.each([
    ['Reject', { type: 'reject', reason: 'Too late' }],
    ['Respond', { type: 'respond', message: 'Too late' }],
  ])('takes words with %s, and keeps them if the server refuses', async (name, answer) => {
    const { script, click, type, fields, answers } = await setUpApproval();
    click(name);
    type(fields()[0]!, 'Too late');
    click(name);
    expect(answers()).toEqual([answer]);
    fields();
    script.refuse(503);
    expect(fields()[0]).toHaveProperty('value', 'Too late');
  });

  it('offers only what the server allows, and holds an answer that must go with others', async () => {
    const { script, all, buttons, click, answers } = await setUp();
    script.callTool('file', { to: 'A' }).requestApproval({ group: 'both' });
    script.callTool('file', { to: 'B' }).requestApproval({ group: 'both' });
    script.finish();
    const [first, second] = all('chat-tool-calls chat-interrupt');
    expect(buttons(first)).toEqual(['Approve', 'Reject']);

    click('Approve', first);
    expect(all('[role=status]', first)[0]!.textContent).toContain('Answered');
    expect(answers()).toEqual([]);
    click('Approve', second);
    expect(answers()).toHaveLength(2);
  });

  it('shows a held answer, and takes it back with what was typed', async () => {
    const { script, all, text, click, type, fields, answers } = await setUp();
    script.callTool('file', { altitude: 17000 }).requestApproval({ group: 'both', decisions });
    script.callTool('file', { altitude: 9000 }).requestApproval({ group: 'both' });
    script.finish();
    const [first, second] = all('chat-interrupt');
    click('Edit', first);
    type(fields()[0]!, '12000');
    click('Approve', first);
    expect(text('chat-given-answer')).toMatch(/12000.*You approved this with changes/);
    click('Undo');
    click('Approve', second);
    expect([answers(), fields()[0]]).toEqual([[], expect.objectContaining({ value: '12000' })]);
  });

  it('shows every argument, also those that look like a file', async () => {
    const { script, all } = await setUp();
    const args = {
      url: 'https://a.test/x',
      mimeType: 'text/plain',
      recipients: ['ann'],
      del: true,
    };
    script.callTool('share', args).requestApproval();
    script.finish();
    const shown = all('chat-interrupt dd').map((each) => each.textContent);
    expect(shown).toEqual(['https://a.test/x', 'text/plain', '["ann"]', 'true']);
  });

  it('keeps a half-typed reason when the reader folds its card', async () => {
    const { one, click, type, fields, toggle } = await setUpApproval();
    click('Reject');
    type(fields()[0]!, 'Too hi');
    toggle(one('chat-subagent'));
    expect(fields()[0]).toHaveProperty('value', 'Too hi');
  });

  it('moves to the end of the chat when the reader folds its card', async () => {
    const { one, all, toggle } = await setUpApproval();
    toggle(one('chat-subagent'));
    expect(all('chat-interrupt')).toEqual([one('chat-run-state chat-interrupt')]);
  });
});

describe('a question', () => {
  it('offers its options, and text or JSON', async () => {
    const { script, one, text, buttons, click, type, fields, answers } = await setUp();
    script.interrupt({ question: 'Which alternate?', options: ['KEGE', 'KRIL'] });
    script.finish();
    expect(text('chat-question-form > p')).toBe('Which alternate?');
    expect(buttons(one('chat-interrupt'))).toEqual(['KEGE', 'KRIL', 'Respond']);

    type(fields()[0]!, '{"icao":"KGJT"}');
    one('[type=checkbox]').click();
    click('Respond');
    expect(answers()).toEqual([{ type: 'value', value: { icao: 'KGJT' } }]);
  });

  it('is Yes or No where the schema asks for a boolean', async () => {
    const { script, click, fields, answers } = await setUp();
    script.interrupt('Go on?', { responseSchema: { type: 'boolean' } });
    script.finish();
    expect(fields()).toEqual([]);
    click('No');
    expect(answers()).toEqual([{ type: 'value', value: false }]);
  });

  it('is Yes or No where the schema asks for one boolean in an object', async () => {
    const { script, click, answers } = await setUp();
    const properties = { approved: { type: 'boolean' } };
    script.interrupt('Send it?', { responseSchema: { type: 'object', properties } });
    script.finish();
    click('No');
    expect(answers()).toEqual([{ type: 'value', value: { approved: false } }]);
  });

  it('has a field for each property of an object', async () => {
    const { script, all, text, click, type, fields, answers } = await setUp();
    const properties = { fuel: { type: 'integer' }, deice: { type: 'boolean' } };
    script.interrupt('Details?', { responseSchema: { properties, required: ['fuel', 'deice'] } });
    script.finish();
    type(fields()[0]!, '40');
    click('Respond');
    expect(text('[role=alert]')).toBe('deice is needed.');
    all('[type=radio]')[1]!.click();
    click('Respond');
    expect(answers()).toEqual([{ type: 'value', value: { fuel: 40, deice: false } }]);
  });

  it('can be answered whatever its shape', async () => {
    const { script, click, type, fields, answers } = await setUp();
    const keyed = fc.dictionary(fc.constantFrom('question', 'options', 'type'), fc.jsonValue());
    const isAnswerable = (value: unknown) => {
      script.interrupt(value);
      script.finish();
      type(fields()[0]!, 'yes');
      click('Respond');
      expect(answers()).toEqual([{ type: 'value', value: 'yes' }]);
    };
    fc.assert(fc.property(fc.oneof(fc.jsonValue(), keyed), isAnswerable), { seed: 3, numRuns: 30 });
  });
});

describe('<chat-interrupt> on its own', () => {
  it('does not carry what was typed over to the next interrupt', async () => {
    @Component({
      imports: [ChatInterrupt],
      template: '@if (agent.interrupts()[0]; as first) {<chat-interrupt [interrupt]="first" />}',
    })
    class First {
      agent = injectAgent();
    }
    const { agent, script, one, type } = await render({ host: First });
    void agent.submit({ message: 'Go' });
    script.interrupt('Which alternate?');
    script.finish();
    type(one('textarea'), 'KDEN');
    agent.stop();
    void agent.submit({ message: 'Go' });
    script.interrupt('How much fuel?');
    script.finish();
    expect(one('textarea')).toHaveProperty('value', '');
  });
});
