export { provideDraftStorage, type DraftStorageOptions } from './drafts/draft-storage';
export { ChatFiles } from './panels/chat-files';
export { ChatTodos } from './panels/chat-todos';
export { ChatUsage } from './panels/chat-usage';
export { ChatPopup } from './popup/chat-popup';
export { ChatThreads } from './threads/chat-threads';
