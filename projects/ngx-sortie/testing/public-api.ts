export { ScriptedAgent } from './scripted/scripted-agent';
export type { ApprovalOptions, ScriptedToolCall } from './scripted/scripted-tool-call';
export type {
  DispatchOptions,
  ScriptedSubagent,
  ScriptedTranscript,
} from './scripted/scripted-transcript';
export { testTransportConformance, type ConformanceOptions } from './conformance/conformance';
export type { ConformanceFeature } from './conformance/scenarios';
export { CONFORMANCE_SCRIPT, type ConformanceReply } from './conformance/script';
export { outline } from './outline';
export {
  parseRecording,
  provideReplay,
  type Recording,
  type ReplayOptions,
} from 'ngx-sortie/devtools';
export * from './harnesses/approval-harness';
export * from './harnesses/card-harness';
export * from './harnesses/chat-harness';
export * from './harnesses/composer-harness';
