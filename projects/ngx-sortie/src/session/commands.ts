import type { RunOptions } from '../model/values';
import type { MessageData, PartData } from '../transport/message-data';
import type { RunCommand } from '../transport/transport';
import type { AnswerEntry, MessageEntry } from './outbox';

/** The message that an entry sends. */
export function toMessageData({ id, submission }: MessageEntry): MessageData {
  const { message, attachments = [] } = submission;
  const text: PartData[] = message ? [{ type: 'text', text: message }] : [];
  const media = attachments.map((attachment): PartData => ({ ...attachment, type: 'media' }));
  return { id, role: 'user', parts: [...text, ...media] };
}

/**
 * The first entries that can go in one run. A run takes one value for each key of the state, so an
 * entry that sets a key again has to wait for the next.
 */
export function firstBatch(entries: readonly MessageEntry[]): MessageEntry[] {
  const taken = new Set<string>();
  const end = entries.findIndex(({ submission }) => {
    const keys = Object.keys(submission.state ?? {});
    const clashes = keys.some((key) => taken.has(key));
    for (const key of keys) taken.add(key);
    return clashes;
  });
  return entries.slice(0, end < 0 ? undefined : end);
}

/** The command that sends these messages, each with all that was submitted with it. */
export function toSubmitCommand(
  entries: readonly MessageEntry[],
  after: string | null | undefined,
): RunCommand {
  const submissions = entries.map(({ submission }) => submission);
  const states = submissions.flatMap(({ state }) => state ?? []);
  return {
    type: 'submit',
    messages: entries.map(toMessageData),
    state: states.length > 0 ? Object.assign({}, ...states) : undefined,
    options: mergeRunOptions(...submissions),
    after,
  };
}

/** The command that sends these answers. */
export function toResumeCommand(entries: readonly AnswerEntry[]): RunCommand {
  const answers = entries.map(({ interrupt, answer }) => [interrupt.id, answer] as const);
  return { type: 'resume', answers: Object.fromEntries(answers) };
}

/** Lays later run options over earlier ones, key by key. */
export function mergeRunOptions(...layers: readonly (RunOptions | undefined)[]): RunOptions {
  const merge = <T extends object>(pick: (layer: RunOptions) => T | undefined): T | undefined => {
    const values = layers.flatMap((layer) => (layer && pick(layer)) ?? []);
    return values.length > 0 ? Object.assign({}, ...values) : undefined;
  };
  const context = merge((layer) => layer.context);
  const metadata = merge((layer) => layer.metadata);
  const config = merge((layer) => layer.config);
  const configurable = merge((layer) => layer.config?.configurable);
  return {
    ...(context && { context }),
    ...(metadata && { metadata }),
    ...(config && { config: { ...config, ...(configurable && { configurable }) } }),
  };
}
