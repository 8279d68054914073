import { TestBed } from '@angular/core/testing';
import { DRAFT_STORAGE, provideDraftStorage } from './draft-storage';
// Release 0.1.0 wrote this in Chromium. It stands for users' data, so it must never be made again.
import saved from './fixtures/version-1-drafts.json';

afterEach(() => localStorage.clear());

describe('a version 1 draft', () => {
  it.each(saved.drafts)(
    'is read in scope $scope, thread $threadId',
    ({ scope, threadId, text }) => {
      for (const [key, value] of Object.entries(saved.localStorage)) {
        localStorage.setItem(key, value);
      }
      TestBed.configureTestingModule({ providers: [provideDraftStorage({ scope })] });
      expect(TestBed.inject(DRAFT_STORAGE).read(threadId)).toBe(text);
    },
  );
});
