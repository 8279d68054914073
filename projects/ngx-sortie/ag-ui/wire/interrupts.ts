import type { Interrupt, ResumeEntry } from '@ag-ui/core';
import type { Answer, InterruptData } from 'ngx-sortie';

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

/** As much of a JSON Schema as tells which decisions an approval takes. */
interface Schema {
  readonly type?: string;
  readonly const?: unknown;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema | undefined>>;
  readonly oneOf?: readonly Schema[];
}

/** What an interrupt asks, given the call that it names. */
export function describeInterrupt(
  interrupt: Interrupt,
  call: { name: string; args: unknown } | undefined,
): Omit<InterruptData, 'subagentId' | 'group'> {
  const { id, reason, message, toolCallId, responseSchema, metadata = {} } = interrupt;
  const aboutCall = { id, toolCallId, name: call?.name, value: metadata['input'] ?? call?.args };
  if (call && metadata['kind'] === 'client_tool') return { ...aboutCall, kind: 'tool' };

  // One whose approval needs more than a yes is a question, which can take any answer.
  const yes = branchOf(interrupt, true);
  const isYesEnough = !responseSchema || (yes && !yes.required?.includes('payload'));
  if (call && reason === 'tool_call' && isYesEnough) {
    const canEdit = yes?.properties?.['editedArgs'];
    const decisions = canEdit ? (['approve', 'edit', 'reject'] as const) : undefined;
    // TanStack AI's stock sentence says no more than the approval's heading.
    const description = message === `Approval required to run ${call.name}` ? undefined : message;
    return { ...aboutCall, kind: 'approval', description, decisions };
  }

  const binding = bindingOf(interrupt);
  return {
    id,
    toolCallId,
    kind: 'question',
    name: binding?.definitionId ?? reason,
    value: (binding ? metadata[PAYLOAD_KEY] : interrupt.metadata) ?? message,
    description: message,
    responseSchema,
  };
}

/** An answer as the server takes it. */
export function toResumeEntry(interrupt: Interrupt, answer: Answer | undefined): ResumeEntry {
  if (!answer) return { interruptId: interrupt.id, status: 'cancelled' };
  return {
    interruptId: interrupt.id,
    status: 'resolved',
    payload: payloadOf(answer, interrupt),
    metadata:
      answer.type === 'error' ? { tanstack: { state: 'output-error' } } : continuationOf(interrupt),
  };
}

function payloadOf(answer: Answer, interrupt: Interrupt): unknown {
  switch (answer.type) {
    case 'approve':
      return { approved: true };
    case 'edit':
      return { approved: true, editedArgs: answer.args };
    case 'reject':
      return refusal(answer.reason ?? '', branchOf(interrupt, false));
    case 'respond':
      return refusal(answer.message, branchOf(interrupt, false));
    case 'value':
      return answer.value;
    case 'error':
      return { error: answer.message };
  }
}

/** The reason goes along only where the schema has a place for it. */
function refusal(reason: string, schema: Schema | undefined): object {
  const { payload, reason: field } = schema?.properties ?? {};
  if (payload) return { approved: false, payload: payload.type === 'string' ? reason : { reason } };
  return field ? { approved: false, reason } : { approved: false };
}

/** The part of an approval's schema that describes a yes, or a no. */
function branchOf({ responseSchema }: Interrupt, approved: boolean): Schema | undefined {
  const schema: Schema = responseSchema ?? {};
  return (Array.isArray(schema.oneOf) ? schema.oneOf : [schema]).find((branch) => {
    const field = branch?.properties?.['approved'];
    return field && field.const !== !approved;
  });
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
