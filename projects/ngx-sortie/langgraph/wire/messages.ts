/** A citation, in LangChain's standard form or a provider's. */
export interface WireAnnotation {
  readonly url?: string;
  readonly title?: string;
  readonly document_title?: string;
  readonly cited_text?: string;
  readonly citedText?: string;
}

/** A content block. Providers and LangChain versions spell the same things in several ways. */
export interface WireBlock {
  readonly type: string;
  readonly id?: string;
  readonly call_id?: string;
  readonly text?: string;
  readonly reasoning?: string;
  readonly reasoning_content?: { readonly text?: string };
  readonly thinking?: string;
  readonly summary?: readonly { readonly text?: string }[];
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
  readonly tool_call_id?: string;
  readonly status?: string;
  readonly additional_kwargs?: {
    readonly lc_source?: string;
    readonly reasoning_content?: string;
    readonly deepagents_notification?: unknown;
    /** The files that the last blocks of a user's message hold. */
    readonly attachments?: readonly { readonly name?: string; readonly mimeType: string }[];
  };
  readonly response_metadata?: {
    readonly model_name?: string;
    readonly model?: string;
    readonly finish_reason?: string;
    readonly stop_reason?: string;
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
