import { Component, input } from '@angular/core';
import type { Interrupt, Subagent, ToolCall } from 'ngx-sortie';
import {
  Chat,
  ChatInterruptView,
  ChatMessages,
  ChatPartView,
  ChatSubagent,
  ChatSubagentView,
  ChatToolView,
  provideViews,
} from 'ngx-sortie/chat';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { render } from '../fixtures/render';

@Component({ selector: 'root-tool', template: '<i>root {{ call().name }}</i>' })
class RootTool {
  call = input.required<ToolCall>();
}

@Component({ selector: 'card-tool', template: '<i>card {{ call().name }}</i>' })
class CardTool {
  call = input.required<ToolCall>();
}

@Component({
  selector: 'lead-card',
  imports: [ChatMessages],
  providers: [provideViews({ tools: { metar: CardTool } })],
  template: '<chat-messages [transcript]="subagent()" />',
})
class LeadCard {
  subagent = input.required<Subagent>();
}

@Component({ selector: 'bare-card', template: '{{ subagent().name }}' })
class BareCard {
  subagent = input.required<Subagent>();
}

@Component({ selector: 'runway-picker', template: '<button (click)="pick()">16R</button>' })
class RunwayPicker {
  interrupt = input.required<Interrupt>();
  pick() {
    const call = this.interrupt();
    if (call.kind === 'tool') call.answer('16R');
  }
}

describe('component views', () => {
  const providers = [
    provideViews({
      subagents: { lead: LeadCard, bare: BareCard },
      tools: { metar: RootTool, taf: RootTool, hidden: null },
      interrupts: { choose_runway: RunwayPicker },
    }),
  ];

  it("apply in a card and the cards in it, and fall through to the root's", async () => {
    const { script, all, send } = await render({ providers });
    send();
    for (const name of ['metar', 'metar', 'hidden']) script.callTool(name);
    const nested = script.dispatch('lead').dispatch('weather');
    for (const name of ['metar', 'taf', 'other']) nested.callTool(name);

    const custom = all(':is(root-tool, card-tool) i').map((each) => each.textContent);
    expect(custom).toEqual(['root metar', 'root metar', 'card metar', 'root taf']);
    expect(all('chat-tool-call').map((call) => call.dataset['name'])).toEqual(['other']);
  });

  it("collect a browser tool's answer", async () => {
    const { script, click, send } = await render({ providers });
    send();
    const id = script.callTool('choose_runway').runInBrowser();
    script.finish();
    click('16R');
    expect(script.requests[1]).toMatchObject({ answers: { [id]: { value: '16R' } } });
  });

  it('never leave an approval out of reach', async () => {
    const { script, all, send } = await render({ providers });
    send();
    script.dispatch('bare').callTool('file').requestApproval();
    script.dispatch('weather').callTool('taf').requestApproval();
    script.finish();
    expect(all('chat-interrupt').map((each) => each.dataset['name'])).toEqual(['taf', 'file']);
    expect(all('chat-subagent chat-interrupt')).toHaveLength(1);
  });
});

describe('template views', () => {
  @Component({
    imports: [
      Chat,
      ChatInterruptView,
      ChatMessages,
      ChatPartView,
      ChatSubagent,
      ChatSubagentView,
      ChatToolView,
    ],
    template: `
      <chat>
        <ng-template chatTool let-call
          ><u>any {{ call.name }}</u></ng-template
        >
        <ng-template chatPart="reasoning" let-part
          ><u>{{ part.text() }}</u></ng-template
        >
        <ng-template chatInterrupt="units" let-asked
          ><u>ask {{ asked.name }}</u></ng-template
        >
        <ng-template chatSubagent="lead" let-subagent>
          <chat-subagent [subagent]="subagent">
            <ng-template chatTool="metar"><u>lead metar</u></ng-template>
          </chat-subagent>
        </ng-template>
        <ng-template chatSubagent="weather" let-subagent>
          <u>weather</u><chat-messages [transcript]="subagent" />
        </ng-template>
      </chat>
    `,
  })
  class Host {}

  it("reach every depth, and a card's own reach the custom cards in it", async () => {
    const { script, all, send } = await render({ host: Host });
    send();
    script.reason('Hmm').callTool('metar');
    const weather = script.dispatch('lead').dispatch('weather');
    weather.callTool('metar');
    weather.callTool('taf');
    weather.interrupt(null, { name: 'units' });

    expect(all('u').map((each) => each.textContent)).toEqual([
      'Hmm',
      'any metar',
      'weather',
      'lead metar',
      'any taf',
      'ask units',
    ]);
    expect(all('chat-run-state u')).toEqual([]);
  });
});

// Jest strips types without checking them, so Angular's compiler is asked directly.
it('types views from the definition, and refuses exactly the lines marked wrong', () => {
  const folder = join(__dirname, 'fixtures');
  const marked = readFileSync(join(folder, 'typed-views.ts'), 'utf8')
    .split('\n')
    .flatMap((line, index) => (line.includes('<!-- wrong -->') ? [index + 1] : []));
  let output = '';
  try {
    execFileSync('npx', ['ngc', '-p', join(folder, 'tsconfig.json')], { stdio: 'pipe' });
  } catch (error: any) {
    output = stripVTControlCharacters(String(error.stderr));
  }
  const refused = [...output.matchAll(/^\S+?:(\d+):\d+ - error/gm)].map(([, line]) => Number(line));
  expect([...new Set(refused)].sort((a, b) => a - b)).toEqual(marked);
}, 60_000);
