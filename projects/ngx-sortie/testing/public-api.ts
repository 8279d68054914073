export { ScriptedAgent } from './scripted/scripted-agent';
export type { ApprovalOptions, ScriptedToolCall } from './scripted/scripted-tool-call';
export type {
  DispatchOptions,
  ScriptedSubagent,
  ScriptedTranscript,
} from './scripted/scripted-transcript';
