/** @jest-environment node */
import { Api } from './api';
import { History } from './history';

/** A thread of this many steps, on a server that gives at most `pageSize` at a time. */
function historyOf(length: number, pageSize = Infinity) {
  const all = Array.from({ length: length + 1 }, (_, index) => index - 1)
    .map((step) => ({
      values: {},
      next: [],
      tasks: [],
      metadata: { step },
      checkpoint: { checkpoint_id: `${step}` },
    }))
    .reverse();
  const sent: number[] = [];
  const fetch = async (_: unknown, init?: RequestInit) => {
    const { limit, before, metadata } = JSON.parse(String(init!.body));
    const page = all
      .filter(({ metadata: { step } }) => step < (before?.checkpoint_id ?? length))
      .filter(({ metadata: { step } }) => step === (metadata?.step ?? step))
      .slice(0, Math.min(limit, pageSize));
    sent.push(...page.map((each) => each.metadata.step));
    return Response.json(page);
  };
  const { signal } = new AbortController();
  const api = new Api({ apiUrl: 'http://agent.invalid', assistantId: 'a', fetch }, signal);
  return { history: new History(api, 't', signal), sent };
}

describe('a history', () => {
  it('goes on after a short page', async () => {
    const { history } = historyOf(9, 2);
    expect(await history.find({}, ({ metadata }) => metadata?.step === 0)).toBeDefined();
    expect(await history.find({}, () => false)).toBeUndefined();
  });

  it.each([0, 1, 317, 998, 999])('finds step %i of a thousand in a dozen looks', async (wanted) => {
    const { history, sent } = historyOf(1000);
    const found = await history.lastBefore(
      {},
      ({ metadata }) => metadata!.step! <= wanted,
      () => true,
    );
    expect(found?.metadata?.step).toBe(wanted);
    expect(sent.length).toBeLessThanOrEqual(12);
  });
});
