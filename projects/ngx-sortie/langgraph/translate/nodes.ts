import type { Calls } from './calls';

/** The nodes in which LangChain's agents call their model, on Python and on JS. */
const MODEL_NODES = new Set(['model', 'model_request']);
/** What LangGraph's guides call the node that runs tools, beside the `tools` of its own agents. */
const OTHER_TOOL_NODES = new Set(['tool_node', 'action']);
const MIDDLEWARE_NODE = /\.(before|after)_(agent|model)$/;

export function isModelNode(node: string): boolean {
  return MODEL_NODES.has(node);
}

/** Whether it is the model node of a prebuilt agent, all of which write to `messages`. */
export function isAgentNode(node: string): boolean {
  return isModelNode(node) || node === 'agent';
}

export function isToolNode(node: string, calls: Calls): boolean {
  return node === 'tools' || (OTHER_TOOL_NODES.has(node) && calls.expected.length > 0);
}

export function isMiddlewareNode(node: string): boolean {
  return MIDDLEWARE_NODE.test(node);
}
