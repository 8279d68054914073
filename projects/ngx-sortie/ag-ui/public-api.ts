export type { AgUiOptions } from './options';
export * from './provide-ag-ui-agent';
