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

/** What an interrupt asks, given the call that it names. */
export function describeInterrupt(
  interrupt: Interrupt,
  call: { name: string; args: unknown } | undefined,
): Omit<InterruptData, 'subagentId' | 'group'> {
  const { id, reason, message, toolCallId, responseSchema, metadata = {} } = interrupt;
  const aboutCall = { id, toolCallId, name: call?.name, value: metadata['input'] ?? call?.args };
  if (call && metadata['kind'] === 'client_tool') return { ...aboutCall, kind: 'tool' };

  const schema = JSON.stringify(responseSchema) ?? '"approved"';
  if (call && reason === 'tool_call' && schema.includes('"approved"')) {
    const canEdit = schema.includes('"editedArgs"');
    const decisions = canEdit ? (['approve', 'edit', 'reject'] as const) : undefined;
    return { ...aboutCall, kind: 'approval', description: message, decisions };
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
export function toResumeEntry(interrupt: Interrupt, answer: Answer): ResumeEntry {
  return {
    interruptId: interrupt.id,
    status: 'resolved',
    payload: payloadOf(answer),
    metadata:
      answer.type === 'error' ? { tanstack: { state: 'output-error' } } : continuationOf(interrupt),
  };
}

function payloadOf(answer: Answer): unknown {
  switch (answer.type) {
    case 'approve':
      return { approved: true };
    case 'edit':
      return { approved: true, editedArgs: answer.args };
    case 'reject':
    case 'respond':
      return { approved: false };
    case 'value':
      return answer.value;
    case 'error':
      return { error: answer.message };
  }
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
