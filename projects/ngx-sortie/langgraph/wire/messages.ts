/** A citation, in LangChain's standard form or a provider's. */
export interface WireAnnotation {
  readonly url?: string;
  readonly title?: string;
  readonly document_title?: string;
  readonly cited_text?: string;
  readonly citedText?: string;
  readonly filename?: string;
  readonly start_index?: number;
  readonly startIndex?: number;
  readonly end_index?: number;
  readonly endIndex?: number;
}

/** A content block. Providers and LangChain versions spell the same things in several ways. */
export interface WireBlock {
  readonly type: string;
  readonly id?: string;
  /** Chunks that have the same index are pieces of one block. */
  readonly index?: number | string;
  readonly call_id?: string;
  readonly text?: string;
  readonly reasoning?: string;
  readonly reasoning_content?: { readonly text?: string };
  readonly thinking?: string;
  readonly summary?: readonly { readonly text?: string; readonly index?: number }[];
  readonly refusal?: string;
  readonly annotations?: readonly WireAnnotation[] | null;
  readonly citations?: readonly WireAnnotation[] | null;
  readonly image_url?: string | { readonly url: string };
  readonly url?: string;
  readonly data?: string;
  readonly base64?: string;
  readonly mime_type?: string;
  readonly mimeType?: string;
  readonly source_type?: string;
  readonly source?: { readonly url?: string; readonly data?: string; readonly media_type?: string };
  readonly filename?: string;
  readonly metadata?: { readonly filename?: string };
  readonly inlineData?: { readonly mimeType?: string; readonly data?: string };
  /** What a `non_standard` block wraps. */
  readonly value?: unknown;

  // The tools that a provider runs itself.
  readonly name?: string;
  readonly args?: unknown;
  readonly input?: unknown;
  readonly partial_json?: string;
  readonly action?: { readonly query?: string; readonly sources?: unknown };
  readonly status?: string;
  readonly tool_use_id?: string;
  readonly tool_call_id?: string;
  readonly toolCallId?: string;
  readonly content?: unknown;
  readonly output?: unknown;
  readonly result?: unknown;
  readonly output_format?: string;
  readonly executable_code?: string;
  readonly executableCode?: { readonly code?: string };
  readonly code_execution_result?: string;
  readonly codeExecutionResult?: { readonly output?: string; readonly outcome?: string };
  readonly outcome?: number | string;
}

/** An item of a response from OpenAI's Responses API. A `message` holds blocks of its own. */
export interface WireOutputItem extends WireBlock {
  readonly content?: readonly WireBlock[];
}

/** What Gemini searched for and found, as Python and JS spell it. */
export interface WireGrounding {
  readonly web_search_queries?: readonly string[] | null;
  readonly webSearchQueries?: readonly string[];
  readonly grounding_chunks?: readonly WireGroundingChunk[] | null;
  readonly groundingChunks?: readonly WireGroundingChunk[];
  readonly grounding_supports?: readonly WireGroundingSupport[] | null;
  readonly groundingSupports?: readonly WireGroundingSupport[];
}

/** One source that Gemini found. */
export interface WireGroundingChunk {
  readonly web?: { readonly uri?: string; readonly title?: string } | null;
}

/** Some words of Gemini's answer, and the sources that support them. */
export interface WireGroundingSupport {
  readonly segment?: { readonly text?: string };
  readonly grounding_chunk_indices?: readonly number[];
  readonly groundingChunkIndices?: readonly number[];
}

/** Why Anthropic refused. */
export interface WireStopDetails {
  readonly explanation?: string | null;
}

export type WireContent = string | readonly (string | WireBlock)[];

export interface WireToolCall {
  readonly id?: string | null;
  readonly name: string;
  readonly args?: Readonly<Record<string, unknown>> | null;
}

export interface WireToolCallChunk {
  readonly id?: string | null;
  readonly index?: number | null;
  readonly name?: string | null;
  readonly args?: string | null;
}

/** A message or a chunk of one. Nodes can also write plain `{ role, content }` objects. */
export interface WireMessage {
  readonly id?: string | null;
  readonly type?: string;
  readonly role?: string;
  readonly name?: string | null;
  readonly artifact?: unknown;
  readonly content?: WireContent | null;
  readonly contentBlocks?: readonly WireBlock[];
  readonly tool_calls?: readonly WireToolCall[];
  readonly tool_call_chunks?: readonly WireToolCallChunk[];
  readonly invalid_tool_calls?: readonly WireToolCallChunk[];
  readonly tool_call_id?: string;
  readonly status?: string;
  readonly additional_kwargs?: {
    readonly lc_source?: string;
    readonly lc_data?: { readonly decision?: string };
    readonly reasoning_content?: string;
    readonly refusal?: string | null;
    readonly stop_details?: WireStopDetails | null;
    /** Where the JS client puts the Responses API's own tool calls. */
    readonly tool_outputs?: readonly WireBlock[];
    readonly deepagents_notification?: unknown;
    /** The files that the last blocks of a user's message hold. */
    readonly attachments?: readonly { readonly name?: string; readonly mimeType: string }[];
  };
  readonly response_metadata?: {
    readonly model_name?: string;
    readonly model?: string;
    readonly finish_reason?: string;
    readonly finishReason?: string;
    readonly stop_reason?: string;
    readonly normalized_finish_reason?: string;
    readonly incomplete_details?: { readonly reason?: string } | null;
    readonly stop_details?: WireStopDetails | null;
    readonly output?: readonly WireOutputItem[];
    readonly output_version?: string;
    readonly grounding_metadata?: WireGrounding | null;
    readonly groundingMetadata?: WireGrounding;
  };
  readonly usage_metadata?: {
    readonly input_tokens: number;
    readonly output_tokens: number;
    readonly total_tokens: number;
  } | null;
}

export type MessageKind = 'ai' | 'human' | 'tool' | 'remove' | 'other';

const KINDS: Readonly<Record<string, MessageKind>> = {
  ai: 'ai',
  assistant: 'ai',
  AIMessageChunk: 'ai',
  human: 'human',
  user: 'human',
  tool: 'tool',
  remove: 'remove',
};

export function kindOf(message: WireMessage): MessageKind {
  return KINDS[message.type ?? ''] ?? KINDS[message.role ?? ''] ?? 'other';
}

/** A stored message's id. A reducer that only concatenates gives none, and then its place has to do. */
export function idAt(message: WireMessage, index: number): string {
  return message.id || `message:${index}`;
}
