import type { GraphOptions, SubagentTool } from '../config';

/** Deep Agents' tools for subagents that run on a thread of their own. */
export const START_BACKGROUND = 'start_async_task';
export const UPDATE_BACKGROUND = 'update_async_task';

/** What a call says about the subagent that it starts. */
export interface Brief {
  readonly name: string;
  readonly description: string;
  /** The arguments, without the subagent's name. */
  readonly input: Readonly<Record<string, unknown>>;
}

/** Tells the calls that start a subagent from ordinary ones. */
export class DispatchTools {
  private readonly tools: ReadonlyMap<string, SubagentTool>;

  constructor({ subagentToolNames = ['task'], subagentTools = {} }: GraphOptions) {
    const standard = [...subagentToolNames, START_BACKGROUND].map(
      (name) => [name, { nameArg: 'subagent_type' }] as const,
    );
    this.tools = new Map<string, SubagentTool>([...standard, ...Object.entries(subagentTools)]);
  }

  has(toolName: string): boolean {
    return this.tools.has(toolName);
  }

  /** Unset for an ordinary call, which includes one that names no subagent. */
  read(toolName: string, args: Readonly<Record<string, unknown>>): Brief | undefined {
    const tool = this.tools.get(toolName);
    if (!tool) return undefined;
    const nameArg =
      toolName === START_BACKGROUND && 'agentName' in args ? 'agentName' : tool.nameArg;
    const name = nameArg === undefined ? toolName : args[nameArg];
    if (typeof name !== 'string' || !name.trim()) return undefined;

    const description = args[tool.descriptionArg ?? 'description'];
    return {
      name,
      description: typeof description === 'string' ? description : '',
      input: Object.fromEntries(Object.entries(args).filter(([key]) => key !== nameArg)),
    };
  }
}
