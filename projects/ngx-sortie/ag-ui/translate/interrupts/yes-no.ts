import type { Interrupt } from '@ag-ui/core';
import type { Answer } from 'ngx-sortie';
import { isRecord } from '../../wire/json';

/** As much of a JSON Schema as tells what an answer has to hold. */
interface Schema {
  readonly type?: string;
  readonly const?: unknown;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema | undefined>>;
  readonly oneOf?: readonly Schema[];
}

/** An interrupt that a yes or a no answers. */
export interface YesNo {
  /** Whether it asks for permission, and not for a fact. */
  readonly isPermission: boolean;
  /** The schema of the arguments that an approver may change. */
  readonly editSchema?: Schema;
  /** The answer as the server takes it. Nothing but a yes gives a value that is true. */
  payloadOf(answer: Answer): unknown;
}

/** The names that servers give the field that holds the decision. */
const DECISION_FIELDS = ['approved', 'accepted', 'confirmed', 'approve', 'accept', 'confirm'];
const PERMISSION_REASON = /tool_call|approv|confirm/i;

/** Recognises a yes-or-no interrupt by the answer that it asks for, or else by its reason. */
export function readYesNo({ reason, responseSchema }: Interrupt): YesNo | undefined {
  const isPermission = PERMISSION_REASON.test(reason);
  if (!responseSchema && !isPermission) return undefined;
  const schema: Schema = responseSchema ?? defaultSchema(reason);
  if (schema.type === 'boolean') return { isPermission, payloadOf: (answer) => isYes(answer) };

  for (const field of DECISION_FIELDS) {
    const yes = branchOf(schema, field, true);
    // One whose yes needs more than that is a form.
    if (!yes || yes.required?.some((name) => name !== field)) continue;
    const no = branchOf(schema, field, false);
    return {
      isPermission: true,
      editSchema: yes.properties?.['editedArgs'],
      payloadOf: (answer) => toPayload(answer, field, no),
    };
  }
  return undefined;
}

function defaultSchema(reason: string): Schema {
  const decision = { type: 'boolean' };
  return /confirm/i.test(reason) ? decision : { properties: { approved: decision } };
}

/** The part of a schema that describes a yes, or a no. */
function branchOf(schema: Schema, field: string, decision: boolean): Schema | undefined {
  return (Array.isArray(schema.oneOf) ? schema.oneOf : [schema]).find((branch) => {
    const { type, const: only } = branch?.properties?.[field] ?? {};
    return only === undefined ? type === 'boolean' : only === decision;
  });
}

function isYes(answer: Answer): boolean {
  if (answer.type !== 'value') return answer.type === 'approve' || answer.type === 'edit';
  const { value } = answer;
  return value === true || (isRecord(value) && DECISION_FIELDS.some((key) => value[key] === true));
}

function toPayload(answer: Answer, field: string, no: Schema | undefined): object {
  const decision = { [field]: isYes(answer) };
  switch (answer.type) {
    case 'edit':
      return { ...decision, editedArgs: answer.args };
    case 'reject':
      return { ...decision, ...reasonFields(answer.reason ?? '', no) };
    case 'value':
      // An app's own view may give the whole object.
      return isRecord(answer.value) ? { ...answer.value, ...decision } : decision;
    default:
      return decision;
  }
}

/** The reason goes along only where the schema has a place for it. */
function reasonFields(reason: string, schema: Schema | undefined): object {
  const { payload, reason: field } = schema?.properties ?? {};
  if (payload) return { payload: payload.type === 'string' ? reason : { reason } };
  return field && reason ? { reason } : {};
}
