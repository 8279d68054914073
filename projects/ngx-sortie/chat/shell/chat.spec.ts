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
});
