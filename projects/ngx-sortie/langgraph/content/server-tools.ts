import type { ToolResultData } from 'ngx-sortie';
import type { WireBlock } from '../wire/messages';

/** What one block says about a tool that the provider runs itself. */
export interface ServerToolNews {
  /** Unset where the block belongs to the latest call. */
  readonly id?: string;
  /** Set where the block starts a call. */
  readonly name?: string;
  /** The whole arguments, or the next piece of their JSON. */
  readonly args?: unknown;
  readonly outcome?: ToolResultData;
}

/** The forms in which a search's sources come, and the form of Anthropic's errors. */
interface Output {
  readonly sources?: unknown;
  readonly urls?: unknown;
  readonly action?: { readonly sources?: unknown };
  readonly error_code?: string;
}

interface Source {
  readonly url?: unknown;
  readonly title?: unknown;
}

/** The tools of OpenAI's Responses API that run at OpenAI. Each item is a call and its result. */
const HOSTED_CALL = /^(web_search|file_search|code_interpreter|mcp)_call$/;

/** Reads a block as part of a call to one of the provider's own tools, if it is that. */
export function readServerTool(block: WireBlock): ServerToolNews | undefined {
  const { type, id, name } = block;
  if (/^(server_tool_(use|call|call_chunk)|mcp_tool_use)$/.test(type)) {
    return { id, name, args: block.partial_json || (block.args ?? block.input) };
  }
  if (type?.endsWith('_tool_result') || type === 'server_tool_call_result') {
    const callId = block.tool_use_id ?? block.tool_call_id ?? block.toolCallId;
    return { id: callId, outcome: toOutcome(block.output ?? block.content, block.status) };
  }
  const hosted = HOSTED_CALL.exec(type)?.[1];
  return hosted ? readHostedCall(block, hosted) : readCodeExecution(block);
}

function readHostedCall(block: WireBlock, tool: string): ServerToolNews {
  const { type, id, index, name = tool, status = 'completed', action, ...fields } = block;
  const { sources, ...request } = action ?? {};
  const [args, output] = action ? [request, sources] : splitFields(fields);
  const hasEnded = /^(completed|failed|incomplete)$/.test(status);
  return { id, name, args, outcome: hasEnded ? toOutcome(output, status) : undefined };
}

/** Parts the fields of an item into what the tool was asked and what it gave. */
function splitFields(fields: object): [args: object, output: unknown] {
  const entries = Object.entries(fields).filter(([, value]) => value !== null);
  const output = entries.find(([key]) => /^(results|outputs?|error)$/.test(key));
  return [Object.fromEntries(entries.filter((each) => each !== output)), output?.[1]];
}

/** Gemini's code and its result are two blocks in a row. */
function readCodeExecution(block: WireBlock): ServerToolNews | undefined {
  const code = block.executable_code ?? block.executableCode?.code;
  if (code !== undefined) return { name: 'code_execution', args: { code } };
  if (!/^code_?execution_?result$/i.test(block.type)) return undefined;
  const { output = block.code_execution_result, outcome = block.outcome ?? 1 } =
    block.codeExecutionResult ?? {};
  return { outcome: toOutcome(output, outcome === 1 || outcome === 'OUTCOME_OK' ? '' : 'error') };
}

function toOutcome(output: unknown, status: string | undefined): ToolResultData {
  const fields: Output = typeof output === 'object' && output !== null ? output : {};
  if (fields.error_code) return { status: 'error', result: fields.error_code };
  const list = fields.sources ?? fields.urls ?? fields.action?.sources ?? output;
  const hasFailed = /^(error|failed|incomplete)$/.test(status ?? '');
  return { status: hasFailed ? 'error' : 'complete', result: toSources(list) ?? output };
}

/** Keeps each source's address and title. The rest is for the model, and often encrypted. */
function toSources(list: unknown): Source[] | undefined {
  if (!Array.isArray(list)) return undefined;
  const sources = list.map((each: string | Source | null): Source =>
    typeof each === 'string' ? { url: each } : { url: each?.url, title: each?.title },
  );
  return sources.every(({ url }) => /^https?:/.test(`${url}`)) ? sources : undefined;
}

/** A search's arguments as its query alone, which clients repeat, or wrap in JSON once more. */
export function plainArgs(name: string, args: unknown): unknown {
  const { query }: { readonly query?: unknown } = typeof args === 'object' && args ? args : {};
  if (name !== 'web_search' || typeof query !== 'string') return args;
  return query.startsWith('{"query"') ? parseArgs(query) : { query };
}

/** The value of some arguments' JSON, or nothing if it is not whole or not valid. */
export function parseArgs(json: string): Readonly<Record<string, unknown>> | undefined {
  try {
    return JSON.parse(json || '{}');
  } catch {
    return undefined;
  }
}
