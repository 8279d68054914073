/** @jest-environment node */
import { outline } from 'ngx-sortie/testing';
import { call, canned, FINISHED, reasoning, STARTED, text } from '../fixtures/canned';

describe('a reply', () => {
  const reply = [
    STARTED,
    ...reasoning('r1', 'Plan.'),
    ...reasoning('r2', 'Choose.'),
    ...text('m', 'I will look.', { name: 'scout' }),
    ...call('c', 'search', { q: 'KASE' }, { parentMessageId: 'm' }),
    ...text('m', 'Based on that, calm.'),
    { ...FINISHED, metadata: { tanstack: { finishReason: 'length' } } },
  ];

  it('keeps its parts in order, with its speaker, run and ending, also after a reload', async () => {
    const page = canned([reply]);
    await page.send('Hi');
    const check = ({ agent }: Pick<typeof page, 'agent'>) => {
      expect(outline(agent).slice(1)).toEqual([
        'reasoning: Plan.',
        'reasoning: Choose.',
        'assistant: I will look.',
        'search({"q":"KASE"}) stopped',
        'assistant: Based on that, calm.',
      ]);
      const { name, runId, finishReason, raw, text } = agent.messages()[1]!;
      expect([name(), runId(), finishReason(), text()]).toEqual([
        'scout',
        page.requests[0]!.body.runId,
        'length',
        'I will look.\n\nBased on that, calm.',
      ]);
      expect(raw()).toMatchObject({ id: 'm', role: 'assistant', toolCalls: [{ id: 'c' }] });
    };
    check(page);
    check(await page.reload());
  });
});
