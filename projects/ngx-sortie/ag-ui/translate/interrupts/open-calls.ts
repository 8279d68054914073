import type { ToolMessage } from '@ag-ui/core';
import type { Answer } from 'ngx-sortie';
import { rejection, type Call } from '../call';
import type { Transcript } from '../transcript';
import type { Wait } from './wait';

/** Agno marks a call that needs approval by nothing but this, and only if the model wrote no text. */
const AGNO_NOTICE = 'I have tools to execute, but I need confirmation.';

/** The tools whose calls wait for the page when a run leaves them without a result. */
export interface AwaitedTools {
  /** The names of the browser tools that the run was offered. */
  readonly browserTools: readonly string[];
  /** The names that the app gave as `approvalTools`. */
  readonly approvalTools: readonly string[];
  /** The calls that the server leaves to the page, where it lists them. */
  readonly pendingCallIds: readonly string[];
}

/** What a call that no interrupt names waits for, if anything. A tool message answers it. */
export function waitForCall(call: Call, transcript: Transcript, tools: AwaitedTools): Wait[] {
  const { id, name } = call;
  const about = { id, toolCallId: id, name, value: call.args };
  const isBrowserTool = tools.browserTools.includes(name);
  const isGated =
    tools.approvalTools.includes(name) || transcript.stepOf(call)?.text === AGNO_NOTICE;
  if (isGated && !isBrowserTool) {
    const reply: Wait['reply'] = (answers) => ({ message: toDecisionMessage(id, answers[id]) });
    return [{ parts: [{ ...about, kind: 'approval' }], transcript, ifIgnored: 'cancel', reply }];
  }
  if (!isBrowserTool && !tools.pendingCallIds.includes(id)) return [];
  return [
    {
      parts: [{ ...about, kind: 'tool' }],
      transcript,
      ifIgnored: 'nothing',
      isResult: true,
      reply: () => ({}),
    },
  ];
}

function toDecisionMessage(toolCallId: string, answer: Answer | undefined): ToolMessage {
  const note = answer?.type === 'reject' ? rejection(answer) : undefined;
  const content = JSON.stringify({ accepted: answer?.type === 'approve', note });
  return { id: `${toolCallId}:decision`, role: 'tool', toolCallId, content };
}
