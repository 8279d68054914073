import type { Answer, Decision } from 'ngx-sortie';
import { readDecisionSchema } from './decision-schema';

/** One tool call that waits for a person's decision. */
export interface Action {
  readonly name: string;
  readonly args?: unknown;
  readonly description?: string;
  /** The call's id, where the request gives it. */
  readonly callId?: string;
  readonly decisions?: readonly Decision[];
  readonly argsSchema?: unknown;
}

/** An interrupt that asks for decisions, in any of LangChain's formats. */
export interface ApprovalRequest {
  readonly actions: readonly Action[];
  /** The value that resumes it, from one answer for each action. */
  resume(answers: readonly Answer[]): unknown;
}

interface ReviewConfig {
  readonly actionName?: string;
  readonly action_name?: string;
  readonly allowedDecisions?: readonly Decision[];
  readonly allowed_decisions?: readonly Decision[];
  readonly argsSchema?: unknown;
  readonly args_schema?: unknown;
}

/** The middleware's request for all the calls of one message, as JS and Python spell it. */
interface BatchRequest {
  readonly actionRequests?: readonly Action[];
  readonly action_requests?: readonly Action[];
  readonly reviewConfigs?: readonly ReviewConfig[];
  readonly review_configs?: readonly ReviewConfig[];
}

/** The middleware's request in `per_call` mode. */
interface CallRequest extends Partial<Action> {
  readonly type?: unknown;
  readonly tool_call_id?: string;
}

type InboxPermission = `allow_${'accept' | 'edit' | 'ignore' | 'respond'}`;

/** A request in the format of LangChain's Agent Inbox. */
interface InboxRequest {
  readonly action_request: { readonly action: string; readonly args?: unknown };
  readonly config: Readonly<Partial<Record<InboxPermission, boolean>>>;
  readonly description?: string | null;
}

const INBOX_DECISIONS: readonly (readonly [Decision, InboxPermission])[] = [
  ['approve', 'allow_accept'],
  ['edit', 'allow_edit'],
  ['reject', 'allow_ignore'],
  ['respond', 'allow_respond'],
];

/** Reads an interrupt's value as a request for decisions, if it is one. */
export function readApprovalRequest(
  value: unknown,
  responseSchema: unknown,
): ApprovalRequest | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  return readBatch(value) ?? readCall(value, responseSchema) ?? readInbox([value].flat());
}

function readBatch(request: BatchRequest): ApprovalRequest | undefined {
  const asked = request.actionRequests ?? request.action_requests;
  if (!Array.isArray(asked) || asked.length === 0) return undefined;
  if (!asked.every((each) => typeof each?.name === 'string')) return undefined;

  const reviews = request.reviewConfigs ?? request.review_configs;
  const actions = asked.map(({ name, args, description }): Action => {
    const review = reviews?.find((each) => (each.actionName ?? each.action_name) === name);
    const decisions = review?.allowedDecisions ?? review?.allowed_decisions;
    const argsSchema = review?.argsSchema ?? review?.args_schema;
    return { name, args, description, decisions, argsSchema };
  });
  const editKey = request.actionRequests ? 'editedAction' : 'edited_action';
  return {
    actions,
    resume: (answers) => ({
      decisions: answers.map((answer, index) => toDecision(answer, actions[index]?.name, editKey)),
    }),
  };
}

function readCall(request: CallRequest, responseSchema: unknown): ApprovalRequest | undefined {
  const { type, name, args, description, tool_call_id: callId } = request;
  if (type !== 'tool_approval' || typeof name !== 'string') return undefined;
  return {
    actions: [{ name, args, description, callId, ...readDecisionSchema(responseSchema) }],
    resume: ([answer]) => answer && toDecision(answer, name, 'edited_action'),
  };
}

function toDecision(answer: Answer, name: string | undefined, editKey: string): object {
  if (answer.type === 'edit') return { type: 'edit', [editKey]: { name, args: answer.args } };
  if (answer.type === 'reject') return { type: 'reject', message: answer.reason || undefined };
  return answer;
}

function isInboxRequest(request: Partial<InboxRequest> | null): request is InboxRequest {
  return (
    typeof request?.action_request?.action === 'string' &&
    INBOX_DECISIONS.some(([, permission]) => request.config?.[permission])
  );
}

function readInbox(requests: readonly Partial<InboxRequest>[]): ApprovalRequest | undefined {
  if (requests.length === 0 || !requests.every(isInboxRequest)) return undefined;
  const actions = requests.map(({ action_request: { action, args }, config, description }) => ({
    name: action,
    args,
    description: description ?? undefined,
    decisions: INBOX_DECISIONS.filter(([, key]) => config[key]).map(([decision]) => decision),
  }));
  return {
    actions,
    resume: (answers) => answers.map((each, index) => toInboxAnswer(each, actions[index]?.name)),
  };
}

function toInboxAnswer(answer: Answer, action: string | undefined): object {
  switch (answer.type) {
    case 'approve':
      return { type: 'accept', args: null };
    case 'edit':
      return { type: 'edit', args: { action, args: answer.args } };
    case 'respond':
      return { type: 'response', args: answer.message };
    default:
      return { type: 'ignore', args: ('reason' in answer && answer.reason) || null };
  }
}
