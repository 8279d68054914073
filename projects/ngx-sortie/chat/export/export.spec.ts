import { TestBed } from '@angular/core/testing';
import { injectAgent } from 'ngx-sortie';
import { ScriptedAgent } from 'ngx-sortie/testing';
import { ENGLISH } from '../strings/english';
import { isThreadPartial, loadThread } from './load-thread';
import { threadToMarkdown } from './thread-to-markdown';

function setUp(message = 'Go') {
  const script = new ScriptedAgent();
  TestBed.configureTestingModule({ providers: [script.provide()] });
  const agent = TestBed.runInInjectionContext(injectAgent);
  void agent.submit({ message });
  return { script, agent, markdown: () => threadToMarkdown(agent, ENGLISH) };
}

describe('threadToMarkdown', () => {
  it('writes turns, calls and nested cards', () => {
    const { script, markdown } = setUp();
    script.stream('**Checking.**').callTool('metar', { icao: 'KASE' }).finish('```\ncalm');
    script.dispatch('lead').dispatch('weather').stream('Calm.\n\nClear.');
    const text = markdown();
    expect(text).toContain('# Conversation\n\n## You\n\nGo\n\n## Assistant\n\n**Checking.**');
    expect(text).toContain('**metar** · Done\n\n_Arguments_\n\n```json\n{\n  "icao": "KASE"\n}');
    expect(text).toContain('_Result_\n\n````\n```\ncalm\n````');
    expect(text).toMatch(/\n> \*\*lead\*\* · Running\n[^]*> > Calm\.\n> >\n> > Clear\.\n$/);
    expect(text.match(/## Assistant/g)).toHaveLength(1);
  });

  it.each([
    ['# <b>Hi</b> *x*\n1. one', '\\# \\<b\\>Hi\\</b\\> \\*x\\*  \n1\\. one'],
    ['if a:\n  b', '```\nif a:\n  b\n```'],
  ])('keeps %j as the user typed it', (message, expected) => {
    expect(setUp(message).markdown()).toContain(expected);
  });

  it('closes the code block of an answer that was stopped in it', () => {
    const { script, agent, markdown } = setUp();
    script.stream('```ts\nlet a');
    agent.stop();
    expect(markdown()).toContain('```ts\nlet a\n```\n\n_Stopped_');
  });
});

describe('loadThread', () => {
  it('loads restored cards, and the cards inside those', async () => {
    const script = new ScriptedAgent();
    TestBed.configureTestingModule({ providers: [script.provide({ threadId: 'old' })] });
    const agent = TestBed.runInInjectionContext(injectAgent);
    TestBed.tick();
    const lead = script.user('Go').dispatch('lead');
    lead.dispatch('weather').stream('Calm.').finish('One');
    lead.finish('Two');
    script.finish();
    expect(isThreadPartial(agent)).toBe(true);
    expect(threadToMarkdown(agent, ENGLISH)).toContain(ENGLISH.transcriptFailed);

    await loadThread(agent);
    expect(isThreadPartial(agent)).toBe(false);
    expect(threadToMarkdown(agent, ENGLISH)).toContain('> > Calm.');
  });
});
