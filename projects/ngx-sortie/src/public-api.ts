export type * from './model/agent';
export {
  defineAgent,
  type AgentDefinition,
  type Declared,
  type Inferred,
  type InterruptDefinition,
  type NameIn,
  type SubagentDefinition,
  type ToolDefinition,
  type TranscriptDefinition,
  type UiDefinition,
} from './model/definition';
export type * from './model/interrupt';
export type * from './model/message';
export type * from './model/transcript';
export type * from './model/values';
export * from './provide-transport';
export { mergeRunOptions } from './session/commands';
export { isUnfinished } from './state/work-status';
export { BrowserStore, eraseOwner } from './storage/browser-store';
export type { LockRequest, Release } from './storage/locks';
export { isConnectionError, toAgentError, TransportError } from './transport/errors';
export type * from './transport/events';
export { toFinishReason } from './transport/finish-reason';
export * from './transport/headers';
export type * from './transport/message-data';
export type * from './transport/transport';
