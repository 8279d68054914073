export type {
  Endpoints,
  GraphOptions,
  LangGraphConfig,
  LangGraphOptions,
  PerTurn,
  SubagentTool,
} from './config';
export { injectLangGraphClient, provideAgent } from './provide-agent';
export type { Clues, Dispatch } from './tracker/match';
export { SubagentTracker, type TrackerListener } from './tracker/subagent-tracker';
export { langGraphTransport, type LangGraphTransport, type TransportHost } from './transport';
