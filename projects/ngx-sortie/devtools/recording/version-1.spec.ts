import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestBed } from '@angular/core/testing';
import { injectAgent } from 'ngx-sortie';
import { outline, parseRecording, provideReplay } from 'ngx-sortie/testing';

// Release 0.1.0 saved these recordings in Chromium. The outlines are what it showed for the same
// messages. They stand for users' files, so they must never be recorded again.
const read = (name: string) => readFileSync(join(__dirname, 'fixtures', name), 'utf8');

describe('a version 1 recording', () => {
  it.each([
    ['langgraph', 4],
    ['ag-ui', 2],
  ])('from %s opens whole', (wire, cards) => {
    const file = read(`version-1-${wire}.json`);
    expect(JSON.parse(file).version).toBe(1);
    TestBed.configureTestingModule({ providers: provideReplay(parseRecording(file)) });
    const agent = TestBed.runInInjectionContext(() => injectAgent());

    expect(outline(agent)).toEqual(JSON.parse(read(`version-1-${wire}.outline.json`)));
    expect([agent.status(), agent.subagents().size]).toEqual(['idle', cards]);
  });
});
