import type { FinishReason } from '../model/values';

/** The words of OpenAI, Anthropic and Gemini for the same few reasons. */
const REASONS: readonly (readonly [FinishReason, RegExp])[] = [
  ['stop', /^(stop|end_turn|stop_sequence|completed)$/i],
  ['length', /^(length|max_tokens|max_output_tokens|model_context_window_exceeded)$/i],
  ['tool-calls', /^(tool_calls?|tool_use|function_call)$/i],
  ['refusal', /^(refusal|content_filter|safety|prohibited_content|blocklist|recitation|spii)$/i],
  ['error', /^(error|failed|malformed_function_call|unexpected_tool_call)$/i],
];

/** Turns a provider's word for why a model stopped into a `FinishReason`. */
export function toFinishReason(word: string | null | undefined): FinishReason | undefined {
  if (!word) return undefined;
  return REASONS.find(([, pattern]) => pattern.test(word))?.[0] ?? word;
}
