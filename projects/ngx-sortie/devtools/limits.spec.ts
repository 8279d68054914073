import { TestBed } from '@angular/core/testing';
import { injectAgent } from 'ngx-sortie';
import { Inspector } from 'ngx-sortie/devtools';
import { ScriptedAgent } from 'ngx-sortie/testing';
import { formatValue } from './format';
import { isTooDeep } from './nesting';
import { parseRecording } from './recording/parse-recording';

const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

describe('deep values', () => {
  it('are those with more than 500 levels', () => {
    expect([500, 501].map((depth) => isTooDeep(JSON.parse(nested(depth))))).toEqual([false, true]);
  });

  it('are refused in a recording, and named in a view', () => {
    const event = `{"type":"custom","value":${nested(20_000)}}`;
    const file = `{"format":"ngx-sortie-recording","version":2,"events":[{"at":0,"event":${event}}]}`;
    expect(() => parseRecording(file)).toThrow('nested more than 500 levels deep');
    expect(formatValue(JSON.parse(nested(20_000)))).toBe('(nested more than 500 levels deep)');
  });
});

describe('long lists', () => {
  it('are drawn a page at a time', async () => {
    const script = new ScriptedAgent();
    TestBed.configureTestingModule({ providers: [script.provide()] });
    const fixture = TestBed.createComponent(Inspector);
    const root: HTMLElement = fixture.nativeElement;
    void TestBed.runInInjectionContext(injectAgent).submit({ message: 'Go' });
    for (let i = 0; i < 60; i++) script.dispatch(`child-${i}`);
    await fixture.whenStable();
    const counts = () => ['.call', '.tree li'].map((each) => root.querySelectorAll(each).length);
    expect(counts()).toEqual([50, 50]);

    const slider = root.querySelector<HTMLInputElement>('.tree input')!;
    slider.value = '1';
    slider.dispatchEvent(new Event('input'));
    await fixture.whenStable();
    expect(counts()).toEqual([50, 10]);
    expect(slider.getAttribute('aria-valuetext')).toBe('51–60 / 60');
  });
});
