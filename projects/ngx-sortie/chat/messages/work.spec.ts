import { ɵProfilerEvent as ProfilerEvent } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { render } from '../fixtures/render';

/** How many templates Angular runs for a change. */
function renders(change: () => void) {
  TestBed.tick();
  let count = 0;
  const stop = (globalThis as any).ng.ɵsetProfiler((event: ProfilerEvent) => {
    if (event === ProfilerEvent.TemplateUpdateStart) count++;
  });
  change();
  TestBed.tick();
  stop();
  return count;
}

async function setUp(turns: number, cards: number) {
  TestBed.resetTestingModule();
  const chat = await render({ threadId: 'old' });
  for (let i = 0; i < turns; i++) chat.script.user(`Question ${i}`).stream(`Answer ${i}`);
  chat.script.finish();
  chat.send();
  const children = Array.from({ length: cards }, (_, i) => chat.script.dispatch(`child-${i}`));
  for (const child of children) child.stream('Start');
  return { ...chat, child: children[0]!, idle: renders(() => undefined) };
}

describe('work per token', () => {
  it('is the same in a large thread with many cards as in a small one', async () => {
    const counts = [];
    for (const [turns, cards] of [
      [1, 1],
      [500, 16],
    ] as const) {
      const { child, idle } = await setUp(turns, cards);
      counts.push(renders(() => child.stream(' more')) - idle);
    }
    expect(counts[0]).toBeGreaterThan(0);
    expect(counts[0]).toBeLessThan(10);
    expect(counts[1]).toBe(counts[0]);
  });

  it('is nothing for a folded card, folded reasoning, or arguments being written', async () => {
    const { script, child, one, toggle, idle } = await setUp(1, 1);
    const call = { type: 'tool-args', messageId: 'm', toolCallId: 'c', name: 'write' } as const;
    toggle(one('chat-subagent'));
    script.reason('Hmm').emit({ ...call, offset: 0, delta: '{"a":"' });

    expect(renders(() => child.stream(' more'))).toBe(idle);
    expect(renders(() => script.reason(' more'))).toBe(idle);
    expect(renders(() => script.emit({ ...call, offset: 6, delta: 'more' }))).toBe(idle);
  });

  it('is nothing for a card off the screen, which catches up when it ends', async () => {
    const reports: IntersectionObserverCallback[] = [];
    const observer = jest.fn((report) => {
      reports.push(report);
      return { observe: jest.fn(), disconnect: jest.fn() };
    });
    Object.assign(globalThis, { IntersectionObserver: observer });
    const { agent, child, all, text, idle } = await setUp(1, 1);
    Reflect.deleteProperty(globalThis, 'IntersectionObserver');
    const report = (isIntersecting: boolean) => reports[0]!([{ isIntersecting }] as any, null!);
    expect(all('chat-subagent-body')).toEqual([]);
    report(true);
    expect(text('chat-subagent sortie-markdown')).toBe('Start');
    report(false);

    expect(renders(() => child.stream(' more'))).toBe(idle);
    agent.stop();
    expect(text('chat-subagent sortie-markdown')).toBe('Start more');
  });
});
