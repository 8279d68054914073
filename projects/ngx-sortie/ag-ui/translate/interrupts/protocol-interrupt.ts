import type { Interrupt, ResumeEntry } from '@ag-ui/core';
import type { Answer, InterruptData } from 'ngx-sortie';
import type { Call } from '../call';
import type { Transcript } from '../transcript';
import { carrierOf } from './metadata';
import type { Wait } from './wait';
import { readYesNo, type YesNo } from './yes-no';

const PAYLOAD_KEY = 'tanstack:interruptPayload';

/** How TanStack AI ties an interrupt to what raised it. */
interface Binding {
  readonly kind?: string;
  readonly definitionId?: string;
  readonly key?: string;
  readonly batchIndex?: number;
  readonly responseSchemaHash?: string;
  readonly payloadSchemaHash?: string;
}

/** Servers' stock sentences, which say no more than an approval's heading. */
const STOCK_MESSAGE =
  /^(Approval required to run \S+|Approve (call to |running )?[\w.-]+(\(.*\))?\?|Please approve or reject the tool call .* ToolConfirmation payload\.)$/s;

/** An interrupt that is answered in `resume`, as the protocol describes. */
export function waitForInterrupt(interrupt: Interrupt, transcript: Transcript): Wait {
  const { id, expiresAt, toolCallId } = interrupt;
  const yesNo = readYesNo(interrupt);
  const data = describe(interrupt, yesNo, transcript.findCall(toolCallId));
  return {
    parts: [{ ...data, id, toolCallId, ...transcript.address }],
    transcript,
    // TanStack AI holds nothing, and after a cancellation goes on with the plan that the user left.
    ifIgnored: bindingOf(interrupt) ? 'nothing' : 'cancel',
    expiresAt,
    reply: (answers) => ({
      call: carrierOf(interrupt),
      resume: toResumeEntry(interrupt, data.kind === 'tool' ? undefined : yesNo, answers[id]),
    }),
  };
}

function describe(
  interrupt: Interrupt,
  yesNo: YesNo | undefined,
  call: Call | undefined,
): Omit<InterruptData, 'id'> {
  const { reason, message, responseSchema, metadata = {} } = interrupt;
  const aboutCall = { name: call?.name, value: metadata['input'] ?? call?.args };
  if (call && metadata['kind'] === 'client_tool') return { ...aboutCall, kind: 'tool' };
  if (call && yesNo?.isPermission) {
    const { editSchema } = yesNo;
    return {
      ...aboutCall,
      kind: 'approval',
      description: STOCK_MESSAGE.test(message ?? '') ? undefined : message,
      decisions: editSchema && ['approve', 'edit', 'reject'],
      argsSchema: editSchema?.properties && editSchema,
    };
  }
  const binding = bindingOf(interrupt);
  return {
    kind: 'question',
    name: binding?.definitionId ?? reason,
    value: (binding ? metadata[PAYLOAD_KEY] : interrupt.metadata) ?? message,
    description: message,
    responseSchema: yesNo ? { type: 'boolean' } : responseSchema,
  };
}

function toResumeEntry(
  interrupt: Interrupt,
  yesNo: YesNo | undefined,
  answer: Answer | undefined,
): ResumeEntry {
  const entry = { interruptId: interrupt.id, metadata: continuationOf(interrupt) };
  if (!answer) return { ...entry, status: 'cancelled' };
  if (answer.type === 'error') {
    const metadata = { tanstack: { state: 'output-error' } };
    return { ...entry, status: 'resolved', payload: { error: answer.message }, metadata };
  }
  const value = answer.type === 'value' ? answer.value : undefined;
  return { ...entry, status: 'resolved', payload: yesNo ? yesNo.payloadOf(answer) : value };
}

function bindingOf({ metadata }: Interrupt): Binding | undefined {
  return metadata?.['tanstack:interruptBinding'];
}

/** A TanStack AI server keeps nothing between runs, so a question goes back with its answer. */
function continuationOf(interrupt: Interrupt): ResumeEntry['metadata'] {
  const { kind, definitionId, key, batchIndex, responseSchemaHash, payloadSchemaHash } =
    bindingOf(interrupt) ?? {};
  if (kind !== 'generic' || definitionId === undefined) return undefined;
  const { reason, message = '', expiresAt, metadata } = interrupt;
  return {
    'tanstack:interruptContinuation': {
      v: 1,
      ...{ definitionId, key, batchIndex, responseSchemaHash, payloadSchemaHash },
      ...{ reason, message, expiresAt, payload: metadata?.[PAYLOAD_KEY] },
    },
  };
}
