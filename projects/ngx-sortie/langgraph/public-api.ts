export type * from './config';
export * from './provide-agent';
export type { Clues, Dispatch } from './tracker/match';
export * from './tracker/subagent-tracker';
