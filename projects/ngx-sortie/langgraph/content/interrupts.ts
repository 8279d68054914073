import { dequal } from 'dequal/lite';
import type { Answer, Decision, InterruptData } from 'ngx-sortie';
import type { WireInterrupt } from '../wire/graph-events';

interface ActionRequest {
  readonly name: string;
  readonly args: unknown;
  readonly description?: string;
}

interface ReviewConfig {
  readonly actionName?: string;
  readonly action_name?: string;
  readonly allowedDecisions?: readonly Decision[];
  readonly allowed_decisions?: readonly Decision[];
}

interface ToolRequest extends ActionRequest {
  readonly id?: string;
}

/** The shapes of LangChain's human-in-the-loop and headless-tool interrupts, in JS and Python. */
interface KnownValue {
  readonly type?: unknown;
  readonly actionRequests?: readonly ActionRequest[];
  readonly action_requests?: readonly ActionRequest[];
  readonly reviewConfigs?: readonly ReviewConfig[];
  readonly review_configs?: readonly ReviewConfig[];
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

/** A pause at `interruptBefore` or `interruptAfter`, which has no id and takes no answer. */
export const BREAKPOINT: WireInterrupt = { id: 'breakpoint', value: { type: 'breakpoint' } };

function known(value: unknown): KnownValue {
  return typeof value === 'object' && value !== null ? value : {};
}

function actionsOf(value: KnownValue): readonly ActionRequest[] {
  const actions = value.actionRequests ?? value.action_requests;
  const isValid = Array.isArray(actions) && actions.every((each) => typeof each?.name === 'string');
  return isValid ? actions : [];
}

function toolOf(value: KnownValue): ToolRequest | undefined {
  const tool = value.type === 'tool' ? (value.toolCall ?? value.tool_call) : undefined;
  return typeof tool?.name === 'string' ? tool : undefined;
}

/** One thing to answer per action request, or else one for the whole interrupt. */
export function toInterruptData(raised: Raised): InterruptData[] {
  const { id, subagentId } = raised;
  const value = known(raised.value);
  const place = (call: AskingCall | undefined): Pick<InterruptData, 'subagentId' | 'toolCallId'> =>
    call?.card ? { subagentId: call.card.id } : { subagentId, toolCallId: call?.id };

  const actions = actionsOf(value);
  if (actions.length > 0) {
    // Requests carry no call id, but they come in the order of their calls.
    const unmatched = new Set(raised.openCalls);
    return actions.map(({ name, args, description }, index) => {
      const call = [...unmatched].find((each) => each.name === name && dequal(each.args, args));
      if (call) unmatched.delete(call);
      const review = (value.reviewConfigs ?? value.review_configs)?.find(
        (each) => (each.actionName ?? each.action_name) === name,
      );
      return {
        id: actions.length === 1 ? id : `${id}:${index}`,
        group: id,
        kind: 'approval',
        name,
        value: args,
        // The default description only repeats the name and the arguments.
        description: description?.startsWith('Tool execution requires approval')
          ? undefined
          : description,
        decisions: review?.allowedDecisions ?? review?.allowed_decisions,
        ...place(call),
      };
    });
  }

  const tool = toolOf(value);
  if (tool) {
    const call = raised.openCalls.find((each) => each.id === tool.id) ?? raised.call;
    return [{ id, kind: 'tool', name: tool.name, value: tool.args, ...place(call) }];
  }
  const name = typeof value.type === 'string' ? value.type : undefined;
  return [{ id, kind: 'question', name, value: raised.value, ...place(raised.call) }];
}

/** The value that resumes an interrupt, from the answers to its parts in order. */
export function toResumeValue(raised: Raised, answers: readonly Answer[]): unknown {
  const value = known(raised.value);
  const actions = actionsOf(value);
  if (actions.length > 0) {
    const editKey = value.actionRequests ? 'editedAction' : 'edited_action';
    const decisions = answers.map((answer, index) => {
      if (answer.type === 'edit') {
        return { type: 'edit', [editKey]: { name: actions[index]?.name, args: answer.args } };
      }
      return answer.type === 'reject'
        ? { type: 'reject', message: answer.reason || undefined }
        : answer;
    });
    return { decisions };
  }

  const [answer] = answers;
  const result =
    answer?.type === 'error'
      ? { error: answer.message }
      : answer?.type === 'value'
        ? answer.value
        : null;
  const callId = toolOf(value)?.id;
  return callId ? { [callId]: result ?? null } : (result ?? null);
}
