export type ApiName = 'openai-chat' | 'openai-responses' | 'anthropic' | 'gemini';

/** One entry of a request's history. A model's turn with several calls gives several entries. */
export type Entry =
  { type: 'system' | 'user' | 'result'; text: string } | { type: 'call'; name: string };

/** A request, in terms that are the same for every API. */
export interface Prompt {
  entries: Entry[];
  /** The names of the tools on offer. */
  tools: string[];
  /** The name of the schema that the reply must follow. */
  schema?: string;
}

export interface Source {
  url: string;
  title: string;
  quote: string;
}

/** A stretch of text, and the source that backs it. */
export interface Span {
  text: string;
  source?: Source;
}

/** A part of a reply. An API leaves out the parts that it has no form for. */
export type Part =
  | { type: 'text'; spans: Span[] }
  | { type: 'reasoning'; paragraphs: string[] }
  | { type: 'call'; name: string; json: string }
  | { type: 'search'; query: string; sources: Source[] }
  | { type: 'image'; base64: string }
  | { type: 'refusal'; text: string }
  | { type: 'rare-block' };

export interface Reply {
  parts: Part[];
  /** The reply ran into the token limit. */
  isCutOff?: boolean;
  /** The request is refused for lack of quota, with this message. */
  quotaError?: string;
}

/** One reply in both of an API's forms. */
export interface Rendered {
  events: object[];
  whole: object;
}

/** What the server needs to play one provider's API. */
export interface Api<Request = never> {
  name: ApiName;
  path: RegExp;
  read(request: Request): Prompt;
  render(reply: Reply, request: Request): Rendered;
  quotaError(message: string): { status: number; body: object };
  /** The data of a last event that is not JSON. */
  endMarker?: string;
}
