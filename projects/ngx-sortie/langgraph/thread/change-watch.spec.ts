/** @jest-environment node */
import { Api } from '../requests/api';
import { ChangeWatch } from './change-watch';

const idle = { thread_id: 't', metadata: {}, status: 'idle', updated_at: '1' } as const;

/** A watch on a thread that was read as `idle`, and that the server now gives like this. */
function watching(respond: () => Response, latestRunId = 'run') {
  const { signal } = new AbortController();
  const fetch = async () => respond();
  const api = new Api({ apiUrl: 'http://server.test', assistantId: 'a', fetch }, signal);
  const latest = jest.fn(async () => ({ run_id: latestRunId, status: 'success' }) as never);
  const watch = new ChangeWatch(api, { threadId: 't', latest });
  watch.noteRead(idle, 'run');
  return { api, watch, latest, hasChanged: () => watch.hasChanged(signal) };
}

describe('ChangeWatch', () => {
  it.each([
    ['nothing happened', {}, 'run', false, 0],
    ['a run is under way', { status: 'busy' }, 'run', true, 0],
    ['another run has ended', { updated_at: '2' }, 'other', true, 1],
    ['only the title changed', { updated_at: '2' }, 'run', false, 1],
  ])('knows when %s', async (_, changes, runId, expected, listings) => {
    const { hasChanged, latest } = watching(() => Response.json([{ ...idle, ...changes }]), runId);
    expect([await hasChanged(), latest.mock.calls.length]).toEqual([expected, listings]);
  });

  it('does not take its own run for a change, though the thread stays busy for a moment', async () => {
    const statuses = ['busy', 'busy'];
    const thread = () => ({ ...idle, updated_at: '2', status: statuses.shift() ?? 'idle' });
    const { watch, hasChanged, latest } = watching(() => Response.json([thread()]));
    watch.noteStarted('own');
    watch.noteEnded();
    expect([await hasChanged(), latest.mock.calls]).toEqual([false, []]);
  });

  it('says that a thread is deleted only if the server could have found it', async () => {
    await expect(watching(() => Response.json([])).hasChanged()).rejects.toMatchObject({
      code: 'deleted',
    });
    const { api, latest } = watching(() => new Response('', { status: 404 }));
    const watch = new ChangeWatch(api, { threadId: 't', latest });
    watch.noteStarted('own');
    expect(await watch.hasChanged(api.lifetime)).toBe(false);
  });

  it('rejects when the server cannot be reached, but not when it cannot say', async () => {
    const answering = (status: number) => watching(() => new Response('', { status }));
    await expect(answering(502).hasChanged()).rejects.toMatchObject({ status: 502 });
    expect([await answering(500).hasChanged(), await answering(403).hasChanged()]).toEqual([
      false,
      false,
    ]);
  });
});
