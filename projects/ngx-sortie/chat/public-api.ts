export type {
  AttachmentLimits,
  AttachmentOptions,
  FileHandler,
  FileKind,
  FileTask,
} from './composer/attachment-options';
export { ChatComposer } from './composer/composer';
export { provideDraftStorage, type DraftStorageOptions } from './drafts/draft-storage';
export { ChatInterrupt } from './interrupt/interrupt';
export { ChatMessageActions } from './message/message-actions';
export type { Feedback, MessageActionsContext, Ratings } from './message/turns';
export { ChatMessages } from './messages/messages';
export { ChatFiles } from './panels/chat-files';
export { ChatTodos } from './panels/chat-todos';
export { ChatUsage } from './panels/chat-usage';
export { ChatPopup } from './popup/chat-popup';
export { ChatScroll } from './scroll/scroll';
export { Chat } from './shell/chat';
export { preloadChat } from './shell/preload';
export type { Suggestion } from './shell/welcome';
export { CHAT_STRINGS, provideChatStrings, type ChatStrings } from './strings/strings';
export { ChatSubagent } from './subagent/subagent';
export { ChatSubagents } from './subagent/subagents';
export { ChatSurface } from './theme/surface';
export { ChatThreads } from './threads/chat-threads';
export { ChatToolCall } from './tool-call/tool-call';
export type { ToolIcon, ToolLabel } from './tool-call/tool-label';
export { ChatValue } from './value/value';
export { provideViews, type ChatViews } from './views/provide-views';
export {
  ChatBlockView,
  ChatInterruptView,
  ChatPartView,
  ChatSubagentView,
  ChatToolView,
  ChatUiView,
} from './views/view-templates';
export type { InterruptOf, PartOf, StructuredPart, ToolCallOf, UiOf } from './views/view-types';
export type { AgentFile, FileVersion } from './workspace/files/agent-file';
export { ChatWorkspace } from './workspace/chat-workspace';
export { injectFiles } from './workspace/inject-files';
export { provideWorkspace, Workspace, type WorkspaceOptions } from './workspace/workspace';
