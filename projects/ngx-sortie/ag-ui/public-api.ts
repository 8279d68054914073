export type { AgUiOptions, ThreadStore } from './options';
export { agUiTransport, provideAgUiAgent, type AgUiAgentConfig } from './provide-ag-ui-agent';
