/** @jest-environment node */
import 'fake-indexeddb/auto';
import { signal } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { eraseOwner, type Approval } from 'ngx-sortie';
import type { AgUiAgentConfig } from 'ngx-sortie/ag-ui';
import { outline } from 'ngx-sortie/testing';
import { canned, says } from '../fixtures/canned';
import { MemoryStorage } from '../fixtures/memory-storage';
import { until, type Page } from '../fixtures/page';
import withKey from '../fixtures/version-1-storage-with-key.json';
import withoutKey from '../fixtures/version-1-storage.json';

let old: MemoryStorage;

function install(records: Record<string, string>) {
  old = new MemoryStorage();
  for (const [key, value] of Object.entries(records)) old.setItem(key, value);
  Object.assign(globalThis, { localStorage: old });
}

/** A page with the default storage, and with no owner unless the options name one. */
async function open(options: Partial<AgUiAgentConfig>) {
  const page = canned([says('Next.')], { owner: undefined, storage: undefined, ...options });
  await page.settled();
  return page;
}

const listed = async ({ agent }: Page) =>
  (await agent.threads!.list()).threads.map(({ id }) => id).sort();
const idsOf = ({ threads }: { threads: object }) =>
  Object.values(threads)
    .map(({ id }) => id)
    .sort();

afterEach(() => Promise.all([null, 'pilot-7', 'ann', 'bob', '/ag-ui/chat'].map(eraseOwner)));

describe.each([
  ['a storageKey', withKey],
  ['no storageKey', withoutKey],
])('a thread of format 1 with %s', (_, { options, threads, localStorage }) => {
  beforeEach(() => install(localStorage));

  it.each(Object.entries(threads))(
    'opens as it was (%s)',
    async (_, { id, status, outline: lines }) => {
      const page = await open({ ...options, threadId: id });
      expect([outline(page.agent), page.agent.status()]).toEqual([lines, status]);
      expect(outline((await page.reload()).agent)).toEqual(lines);
    },
  );

  it('keeps its other branch, and goes on in a thread that never held the first', async () => {
    const { id, outlineBeforeEdit } = threads.edited;
    const { agent, send, requests } = await open({ ...options, threadId: id });
    await agent.switchBranch(
      agent.messages().find((message) => message.branch())!,
      0,
    );
    expect(outline(agent)).toEqual(outlineBeforeEdit);
    await send('More');
    expect(requests[0]!.body.threadId).not.toBe(id);
  });

  it('can still be approved', async () => {
    const { id } = threads.awaitingApproval;
    const { agent, settled, requests } = await open({ ...options, threadId: id });
    (agent.interrupts()[0] as Approval).approve();
    await settled();
    expect(requests[0]!.body).toMatchObject({
      threadId: id,
      resume: [{ payload: { approved: true } }],
    });
  });

  it('does not come back once it is deleted', async () => {
    const page = await open({ ...options, threadId: threads.approved.id });
    await page.agent.threads!.delete(threads.approved.id);
    expect(outline((await page.reload()).agent)).toEqual([]);
  });
});

describe('threads of format 1', () => {
  it('are all listed for the owner of their storageKey, and leave localStorage', async () => {
    install(withKey.localStorage);
    expect(await listed(await open({ url: withKey.options.url, owner: 'bob' }))).toEqual([]);
    expect(await listed(await open(withKey.options))).toEqual(idsOf(withKey));
    expect(old.length).toBe(0);
  });

  it('with no storageKey are listed only if it is set to the url', async () => {
    const { options, localStorage, threads } = withoutKey;
    install(localStorage);
    expect(await listed(await open(options))).toEqual([]);
    // A tab's session does not last, so opening one there must leave the original.
    await open({ ...options, threadId: threads.approved.id });
    expect(await listed(await open({ ...options, storageKey: options.url }))).toEqual(
      idsOf(withoutKey),
    );
  });

  it("are listed from the app's own Storage", async () => {
    install(withoutKey.localStorage);
    expect(await listed(await open({ ...withoutKey.options, storage: old }))).toEqual(
      idsOf(withoutKey),
    );
  });
});

describe("the browser's store", () => {
  beforeEach(() => install({}));

  it('keeps a turn of 20 MB', async () => {
    const page = await open({ owner: 'ann' });
    const url = `data:image/png;base64,${'A'.repeat(20e6)}`;
    await page.agent.submit({ message: 'See', attachments: [{ mimeType: 'image/png', url }] });
    expect(page.agent.error()).toBeNull();
    const [, photo] = (await page.reload()).agent.messages()[0]!.parts();
    expect(photo?.type === 'media' && photo.url.length).toBe(url.length);
  });

  it("shows nothing of the last owner's, and nothing that was erased", async () => {
    const owner = signal('ann');
    const page = await open({ owner });
    const become = async (name: string) => {
      owner.set(name);
      TestBed.tick();
      return listed(page);
    };
    await page.send('one');
    expect([await become('bob'), outline(page.agent)]).toEqual([[], []]);
    expect(await become('ann')).toHaveLength(1);
    await eraseOwner('ann');
    await until(() => page.agent.threadId() === null);
    expect(await listed(page)).toEqual([]);
  });
});
