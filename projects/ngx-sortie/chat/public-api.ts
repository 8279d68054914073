export type { AttachmentLimits, FileKind } from './composer/attachments';
export { ChatComposer } from './composer/composer';
export { ChatInterrupt } from './interrupt/interrupt';
export type { Feedback } from './message/turns';
export { ChatMessages } from './messages/messages';
export { ChatScroll } from './scroll/scroll';
export { Chat } from './shell/chat';
export type { Suggestion } from './shell/welcome';
export { CHAT_STRINGS, provideChatStrings, type ChatStrings } from './strings/strings';
export { ChatSubagent } from './subagent/subagent';
export { ChatSubagents } from './subagent/subagents';
export { ChatSurface } from './theme/surface';
export { ChatToolCall } from './tool-call/tool-call';
export { ChatValue } from './value/value';
export { provideViews, type ChatViews } from './views/provide-views';
export {
  ChatInterruptView,
  ChatPartView,
  ChatSubagentView,
  ChatToolView,
} from './views/view-templates';
export type { InterruptOf, PartOf, ToolCallOf } from './views/view-types';
export * from './extras';
