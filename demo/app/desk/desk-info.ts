export const SERVER_NAMES = {
  typescript: 'LangGraph.js',
  python: 'LangGraph for Python',
  tanstack: 'TanStack AI',
};

export type Server = keyof typeof SERVER_NAMES;

/** Which server answers, and with which model. */
export interface DeskInfo {
  readonly server: Server;
  readonly model: string;
  /** The names that a run may give as `context.model`, where there is a choice. */
  readonly models?: readonly string[];
}
