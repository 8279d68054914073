import { defineAgent } from 'ngx-sortie';
import { z } from 'zod';
import { calls, cards, running } from '../fixtures/scripted';

const definition = defineAgent({
  subagents: {
    weather: {
      input: z.object({ icao: z.string().toUpperCase() }),
      output: z.object({ wind: z.number() }),
      tools: { metar: { input: z.object({ icao: z.string() }), output: z.string() } },
    },
  },
});

describe('schemas', () => {
  afterEach(() => jest.restoreAllMocks());

  it('yield their output, from a value or from JSON text', () => {
    const { agent, script } = running({ definition });
    script.dispatch('weather', '', { input: { icao: 'kase' } }).finish('{"wind":4}');
    const [card] = cards(agent);
    expect([card!.input(), card!.result()]).toEqual([{ icao: 'KASE' }, { wind: 4 }]);
  });

  it('keep JSON text as text where text is declared', () => {
    const { agent, script } = running({ definition });
    script.dispatch('weather').callTool('metar', { icao: 'KASE' }).finish('[1]');
    expect(calls(cards(agent)[0]!)[0]!.result()).toBe('[1]');
  });

  it('hide a value that does not fit, say why, and keep it raw', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation();
    const { agent, script } = running({ definition });
    script.dispatch('weather').finish('No idea');
    const [card] = cards(agent);
    expect([card!.result(), card!.rawResult()]).toEqual([undefined, 'No idea']);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('the result of weather'));
  });

  it("never give an error's text as a result", () => {
    const { agent, script } = running({ definition });
    script.dispatch('weather').callTool('metar', { icao: 'KASE' }).fail('Timed out');
    const [call] = calls(cards(agent)[0]!);
    expect([call!.result(), call!.rawResult()]).toEqual([undefined, 'Timed out']);
  });

  it.each(['other', 'constructor', '__proto__'])('leave an undeclared %s unchecked', (name) => {
    const { agent, script } = running({ definition });
    script.dispatch(name).finish('{"any":1}');
    expect(cards(agent)[0]!.result()).toEqual({ any: 1 });
  });
});
