import { Component, input } from '@angular/core';
import { defineAgent, type BlockPart } from 'ngx-sortie';
import { Chat, ChatPartView, ChatUiView, provideViews, type UiOf } from 'ngx-sortie/chat';
import { z } from 'zod';
import { render } from '../fixtures/render';

const definition = defineAgent({ ui: { gauge: { props: z.object({ knots: z.number() }) } } });

@Component({ selector: 'test-gauge', template: '{{ part().props()?.knots ?? "no" }} kt' })
class Gauge {
  readonly part = input.required<UiOf<typeof definition, 'gauge'>>();
}

@Component({ selector: 'test-strip', template: '{{ part().name }}' })
class Strip {
  readonly part = input.required<BlockPart>();
}

@Component({
  imports: [Chat, ChatPartView, ChatUiView],
  template: `
    <chat>
      <ng-template chatUi="gauge" [of]="definition" let-part>
        <output>{{ part.props()?.knots }}</output>
      </ng-template>
      <ng-template chatPart="structured" let-part>
        <samp>{{ $any(part.value).field }}</samp>
      </ng-template>
    </chat>
  `,
})
class WithTemplates {
  readonly definition = definition;
}

async function running(setup: Parameters<typeof render>[0] = {}) {
  const chat = await render(setup);
  chat.send();
  const texts = (selector: string) => chat.all(selector).map((each) => each.textContent.trim());
  return { ...chat, texts };
}

describe('speakers', () => {
  it('are named once several speak, where each starts', async () => {
    const { script, texts } = await running();
    script.speakAs('lead').stream('One').endMessage();
    expect(texts('.speaker')).toEqual([]);
    script.handOff('clerk').stream('Two').endMessage().stream('Three').endMessage();
    expect(texts('.speaker, chat-handoff')).toEqual(['lead', 'Handed to clerk', 'clerk']);
  });

  it('are named inside a card', async () => {
    const { script, texts } = await running();
    const team = script.dispatch('team');
    team.speakAs('a').stream('One').speakAs('b').stream('Two').endMessage();
    team.fail('Enough');
    expect(texts('chat-subagent .speaker')).toEqual(['a', 'b']);
  });
});

describe('a step', () => {
  it('runs, and stays open when its text arrives', async () => {
    const { script, one, toggle, texts } = await running();
    const finish = script.step('grade');
    expect(one('chat-step').dataset).toMatchObject({ name: 'grade', status: 'running' });
    toggle(one('chat-step'));
    finish('{"relevant":true}');
    expect(texts('chat-step :is(dt, dd)')).toEqual(['relevant', 'true']);
  });

  it('says so if its text was not kept', async () => {
    const { script, one, toggle, text } = await running();
    script.step('grade')();
    toggle(one('chat-step'));
    expect(text('chat-step p')).toBe('The server did not keep this step.');
  });
});

describe('a component that the agent asks for', () => {
  it('is updated in place, checked, and removed', async () => {
    const providers = [provideViews<typeof definition>({ ui: { gauge: Gauge } })];
    const { script, one, texts } = await running({ providers, definition });
    const warn = jest.spyOn(console, 'warn').mockImplementation();
    script.showUi('gauge', { knots: 0 });
    const gauge = one('test-gauge');
    script.showUi('gauge', { knots: 12 });
    expect([one('test-gauge'), texts('test-gauge')]).toEqual([gauge, ['12 kt']]);
    script.showUi('gauge', { knots: 'many' });
    expect(texts('test-gauge')).toEqual(['no kt']);
    script.removeUi('gauge');
    expect(texts('test-gauge')).toEqual([]);
    warn.mockRestore();
  });

  it('takes a template inside a card, and shows its props if it has no view', async () => {
    const { script, texts } = await running({ host: WithTemplates });
    script.dispatch('scout').showUi('gauge', { knots: 3 }).showUi('map', { zoom: 9 }).fail('Lost');
    expect(texts('chat-subagent output')).toEqual(['3']);
    expect(texts('chat-data-part :is(code, dt, dd)')).toEqual(['map', 'zoom', '9']);
  });
});

describe('an answer', () => {
  it('has its citations as marks that link to their sources', async () => {
    const { script, all, text } = await running();
    const citations = [
      { url: 'https://example.org/', title: 'A "guide" <b>', start: 0, end: 5 },
      { url: 'javascript:alert(1)', title: 'Notes', start: 6, end: 11 },
    ];
    script.addPart({ type: 'text', text: 'Long! Cold.', citations }).endMessage();
    expect(text('chat-answer sortie-markdown').replaceAll('\u2060', '')).toBe('Long!1 Cold.2');
    expect(all('sup a').map((link) => [link.getAttribute('href'), link.title])).toEqual([
      ['https://example.org/', 'A "guide" <b>'],
    ]);
  });

  it('is fields if it is only JSON, unless that would round a number', async () => {
    const { script, texts } = await running();
    script.stream('{"field":"KASE","runways":["15","33"]}').endMessage();
    script.stream('{"booking":9007199254740993123}').endMessage();
    expect(texts('chat-answer :is(dt, li)')).toEqual(['field', 'runways', '15', '33']);
    expect(texts('sortie-markdown')).toEqual(['{"booking":9007199254740993123}']);
  });

  it("goes to the app's view if it is only JSON", async () => {
    const { script, texts } = await running({ host: WithTemplates });
    script.stream('{"field":"KASE"}').endMessage();
    expect(texts('samp')).toEqual(['KASE']);
  });

  it('keeps an unknown block, folded or in its view', async () => {
    const providers = [provideViews({ blocks: { strip: Strip } })];
    const { script, texts } = await running({ providers });
    script.addPart({ type: 'block', name: 'strip', value: {} });
    script.addPart({ type: 'block', name: 'other', value: {} });
    expect(texts('test-strip, chat-data-part')).toEqual(['strip', 'other']);
  });

  it.each([
    ['length', ['Cut off at the length limit']],
    ['refusal', ['The model declined to answer']],
    ['stop', []],
  ])('that ended for %s is marked %j', async (finishReason, notes) => {
    const { script, texts } = await running();
    script.stream('The').endMessage({ finishReason });
    expect(texts('.shortfall')).toEqual(notes);
  });

  it('says so if it is empty', async () => {
    const { script, texts } = await running();
    script.emit({ type: 'message', message: { id: 'm', role: 'assistant', parts: [] } }).finish();
    expect(texts('.shortfall')).toEqual(['The model gave no answer']);
  });
});

describe('progress', () => {
  const LINE = 'chat-progress:not([hidden])';

  it('shows its latest words on a call, until that ends', async () => {
    const { script, texts } = await running();
    const call = script.callTool('survey');
    const seen = ['Driving', { status: 'Checking' }, { done: 1 }].flatMap((value) => {
      call.progress(value);
      return texts(LINE);
    });
    expect(seen).toEqual(['Driving', 'Checking', 'Checking']);
    call.finish();
    expect(texts(LINE)).toEqual([]);
  });

  it('of no single call stands beside the running calls, or on its card', async () => {
    const { script, texts } = await running();
    script.callTool('survey');
    script.progress({ message: 'Leaving' }).dispatch('scout').progress('Driving');
    expect(texts(`chat-tool-calls + ${LINE}`)).toEqual(['Leaving']);
    expect(texts(`chat-subagent .head ${LINE}`)).toEqual(['Driving']);
  });
});

describe('a call', () => {
  it('opens to the work of its agent, its result in order, and its artifact', async () => {
    const { script, one, all, toggle, texts } = await running();
    const call = script.callTool('ask');
    call.runAgent('expert').stream('Open.').finish();
    const image = { mimeType: 'image/png', url: 'data:image/png;base64,iVBO' };
    call.finish(['North', image, 'South'], { artifact: 'Rows' });
    expect(all('chat-subagent, chat-subagent-body')).toEqual([]);
    toggle(one('chat-tool-call'));
    expect(texts('.details :is(p, img)')).toEqual([
      'expert',
      'Open.',
      'Result',
      'North',
      '',
      'South',
      'Artifact',
      'Rows',
    ]);
  });

  it('shows what a person decided, and the arguments that ran', async () => {
    const { script, texts, all } = await running();
    script.callTool('a', { feet: 1 }).finish('Filed', { decision: 'edit', args: { feet: 2 } });
    script.callTool('b').finish('By phone', { decision: 'respond' });
    script.callTool('c').reject('Too late');
    expect(
      texts('chat-tool-call :is(.detail:not(:empty), small, .remark)').filter(Boolean),
    ).toEqual(['feet 2', 'Edited', 'Not run', 'By phone', 'Rejected', 'Too late']);
    const marks = all('chat-tool-call chat-status-mark').map((each) => each.dataset['mark']);
    expect(marks).toEqual(['complete', 'stopped', 'stopped']);
  });
});

it('a summary offers the earlier messages, and says so if they are gone', async () => {
  const { script, click, text, fixture } = await running();
  const summary = { id: 's', role: 'summary', parts: [{ type: 'text', text: 'So far' }] } as const;
  script.emit({ type: 'messages', messages: [summary] }).finish();
  click('Load them');
  await fixture.whenStable();
  expect(text('chat-earlier')).toBe('The server no longer has them.');
});
