import { dequal } from 'dequal/lite';
import type { Answer, InterruptData } from 'ngx-sortie';
import { readApprovalRequest, type Action } from './requests';

interface ToolRequest {
  readonly id?: string;
  readonly name: string;
  readonly args: unknown;
}

/** The value of a headless tool's interrupt, in JS and Python, or of a question with a type. */
interface TypedValue {
  readonly type?: unknown;
  readonly toolCall?: ToolRequest;
  readonly tool_call?: ToolRequest;
}

/** A tool call that an interrupt may be about. */
export interface AskingCall {
  readonly id: string;
  readonly name: string;
  readonly args?: unknown;
  /** Its card, if it is a dispatch. */
  readonly card?: { readonly id: string };
}

/** An interrupt, and the deepest place where it has been seen. */
export interface Raised {
  readonly id: string;
  readonly value: unknown;
  /** The JSON Schema of the answer, where the graph gave one. */
  readonly responseSchema?: unknown;
  readonly subagentId: string | undefined;
  readonly depth: number;
  /** The unanswered calls of that transcript. */
  readonly openCalls: readonly AskingCall[];
  /** The call whose task raised it. */
  readonly call?: AskingCall;
}

function typed(value: unknown): TypedValue {
  return typeof value === 'object' && value !== null ? value : {};
}

function toolOf({ type, toolCall, tool_call }: TypedValue): ToolRequest | undefined {
  const tool = type === 'tool' ? (toolCall ?? tool_call) : undefined;
  return typeof tool?.name === 'string' ? tool : undefined;
}

function placeOf(
  { subagentId }: Raised,
  call: AskingCall | undefined,
): Pick<InterruptData, 'subagentId' | 'toolCallId'> {
  return call?.card ? { subagentId: call.card.id } : { subagentId, toolCallId: call?.id };
}

function toApprovals(raised: Raised, actions: readonly Action[]): InterruptData[] {
  const unmatched = new Set(raised.openCalls);
  return actions.map(({ name, args, description, callId, decisions, argsSchema }, index) => {
    // Most requests carry no call id, but they come in the order of their calls.
    const call = [...unmatched].find((each) =>
      callId ? each.id === callId : each.name === name && dequal(each.args, args),
    );
    if (call) unmatched.delete(call);
    // The default description only repeats the name and the arguments.
    const isDefault = description?.startsWith('Tool execution requires approval');
    return {
      id: actions.length === 1 ? raised.id : `${raised.id}:${index}`,
      group: raised.id,
      kind: 'approval',
      name,
      value: args,
      description: isDefault ? undefined : description,
      decisions,
      argsSchema,
      ...placeOf(raised, call),
    };
  });
}

/** One thing to answer for each action that an interrupt asks about, or else one for all of it. */
export function toInterruptData(raised: Raised): InterruptData[] {
  const { id, value } = raised;
  const responseSchema = raised.responseSchema ?? undefined;
  const request = readApprovalRequest(value, responseSchema);
  if (request) return toApprovals(raised, request.actions);

  const tool = toolOf(typed(value));
  if (tool) {
    const call = raised.openCalls.find((each) => each.id === tool.id) ?? raised.call;
    return [{ id, kind: 'tool', name: tool.name, value: tool.args, ...placeOf(raised, call) }];
  }
  const { type } = typed(value);
  const name = typeof type === 'string' ? type : undefined;
  return [{ id, kind: 'question', name, value, responseSchema, ...placeOf(raised, raised.call) }];
}

/** The value that resumes an interrupt, from the answers to its parts in order. */
export function toResumeValue(raised: Raised, answers: readonly Answer[]): unknown {
  const request = readApprovalRequest(raised.value, raised.responseSchema);
  if (request) return request.resume(answers);

  const result = resultOf(answers[0]) ?? null;
  const callId = toolOf(typed(raised.value))?.id;
  return callId ? { [callId]: result } : result;
}

function resultOf(answer: Answer | undefined): unknown {
  if (answer?.type === 'error') return { error: answer.message };
  return answer?.type === 'value' ? answer.value : null;
}
