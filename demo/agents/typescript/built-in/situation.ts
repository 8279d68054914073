import { AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages';
import { z } from 'zod';
import directory from '../../shared/airports.json' with { type: 'json' };
import vocabulary from '../../shared/rules/vocabulary.json' with { type: 'json' };
import { describeAirport, findCodes } from './airports.js';

/** What the rules can test and their templates can quote. */
export interface Situation extends Record<string, unknown> {
  /** The latest request. */
  request: string;
  /** How many times the model has already spoken since that request. */
  step: number;
}

interface Result {
  args: unknown;
  text: string;
  data: Record<string, unknown>;
  failed: boolean;
}

const otherPlace = new RegExp(vocabulary.otherPlace, 'i');
const record = z.record(z.string(), z.unknown());
const attachment = z.object({
  type: z.enum(['image', 'image_url', 'file', 'text-plain']),
  mimeType: z.string().optional(),
  mime_type: z.string().optional(),
  filename: z.string().optional(),
  title: z.string().optional(),
  metadata: z.object({ filename: z.string().optional() }).optional(),
});

/** Reads the situation from the messages alone, so that the model needs no memory. */
export function readSituation(messages: BaseMessage[]): Situation {
  const requests = messages.filter(isRequest);
  const request = requests.at(-1);
  const turn = messages.slice(request ? messages.lastIndexOf(request) : 0);
  const results = readResults(turn);
  // A follow-up that names no place is about the last one named.
  const placed = requests.findLast(({ text }) => findCodes(text).length || otherPlace.test(text));
  const route = findCodes(placed?.text ?? '');
  const codes = [...new Set(route)];
  const reports = results.map(({ text }) => text);
  const airports = codes.map((code) => describeAirport(code, reports));
  return {
    request: request?.text ?? '',
    step: turn.filter(AIMessage.isInstance).length,
    turn: requests.length,
    directory,
    airports,
    named: findCodes(request?.text ?? ''),
    unlisted: airports.filter(({ city }) => !city),
    firstListed: airports.filter(({ city }) => city).slice(0, 1),
    codes: new Intl.ListFormat('en-GB').format(codes),
    route: route.join(' → '),
    legs: route.slice(1).map((destination, index) => ({ origin: route[index], destination })),
    results,
    answer: reports.at(-1) ?? '',
    found: Object.assign({}, ...results.map(({ data }) => data)),
    taskId:
      messages.map(({ text }) => /^Launched .* taskId: (\S+)/.exec(text)?.[1]).findLast(Boolean) ??
      '',
    attachments: readAttachments(request),
  };
}

/** Deep Agents reports on background tasks in human messages, which ask for nothing. */
function isRequest(message: BaseMessage): boolean {
  return message.type === 'human' && !('deepagents_notification' in message.additional_kwargs);
}

function readResults(turn: BaseMessage[]): Result[] {
  const calls = turn.filter(AIMessage.isInstance).flatMap((message) => message.tool_calls ?? []);
  return turn.filter(ToolMessage.isInstance).map(({ text, tool_call_id: id, status }) => {
    const data = parseRecord(text);
    // A browser tool's result arrives under the id of its call.
    const value = data[id] ?? text;
    return {
      args: calls.find((call) => call.id === id)?.args,
      text: typeof value === 'string' ? value : JSON.stringify(value),
      data,
      failed: status === 'error',
    };
  });
}

function parseRecord(text: string): Record<string, unknown> {
  try {
    return record.parse(JSON.parse(text));
  } catch {
    return {};
  }
}

function readAttachments(request?: BaseMessage): { label: string }[] {
  const blocks: unknown[] = Array.isArray(request?.content) ? request.content : [];
  return blocks.flatMap((block) => {
    const { data } = attachment.safeParse(block);
    if (!data) return [];
    const name = data.filename ?? data.metadata?.filename ?? data.title ?? 'an attachment';
    return { label: `${name} (${data.mimeType ?? data.mime_type ?? data.type})` };
  });
}
