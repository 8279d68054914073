export { provideDraftStorage, type DraftStorageOptions } from './drafts/draft-storage';
