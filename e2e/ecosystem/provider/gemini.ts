import {
  FinishReason,
  Language,
  Outcome,
  type Candidate,
  type Content,
  type GenerateContentResponse,
  type GroundingMetadata,
  type GroundingSupport,
  type Part as GeminiPart,
  type Tool,
} from '@google/genai';
import { joinSpans, newId, parseArguments, partsOfType, textOf, tokens, USAGE } from './content.js';
import type { Api, Entry, Part, Reply } from './types.js';

interface Request {
  contents: Content[];
  systemInstruction?: Content;
  tools?: Tool[];
}

// The SDK's type is a class, and its other members are getters that are not on the wire.
type Response = Pick<
  GenerateContentResponse,
  'candidates' | 'modelVersion' | 'responseId' | 'usageMetadata'
>;

/** The Gemini Developer API. */
export const gemini: Api<Request> = {
  name: 'gemini',
  path: /^\/v1beta\/models\/[^/]+:(streamG|g)enerateContent$/,

  quotaError: (message) => ({
    status: 429,
    body: { error: { code: 429, message, status: 'RESOURCE_EXHAUSTED' } },
  }),

  read: ({ systemInstruction, contents, tools = [] }) => ({
    entries: [
      { type: 'system', text: textOf(systemInstruction?.parts) },
      ...contents.flatMap(readContent),
    ],
    tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name = '' }) => name),
  }),

  render(reply) {
    const responseId = newId('');
    const respond = (parts: GeminiPart[], end?: Candidate) =>
      ({
        responseId,
        modelVersion: 'gemini-2.5-flash',
        candidates: [
          { index: 0, content: parts.length ? { role: 'model', parts } : undefined, ...end },
        ],
        // Each chunk has the running total, and not its own share.
        usageMetadata: {
          promptTokenCount: USAGE.input,
          candidatesTokenCount: end && USAGE.output,
          totalTokenCount: end ? USAGE.total : USAGE.input,
        },
      }) satisfies Response;
    const end = { finishReason: finishReason(reply), groundingMetadata: grounding(reply.parts) };
    const streamed = reply.parts.flatMap((part) => toParts(part, tokens));
    return {
      events: [
        ...streamed.slice(0, -1).map((part) => respond([part])),
        respond(streamed.slice(-1), end),
      ],
      whole: respond(
        reply.parts.flatMap((part) => toParts(part, (text) => [text])),
        end,
      ),
    };
  },
};

function readContent({ role, parts = [] }: Content): Entry[] {
  const entries = parts.flatMap(({ functionCall: call, functionResponse: result }): Entry[] => {
    if (call) return [{ type: 'call', name: call.name ?? '' }];
    return result ? [{ type: 'result', text: JSON.stringify(result.response) }] : [];
  });
  const text = textOf(parts);
  return role === 'user' && text && !entries.length ? [{ type: 'user', text }] : entries;
}

function toParts(part: Part, split: (text: string) => string[]): GeminiPart[] {
  switch (part.type) {
    case 'text':
      return split(joinSpans(part.spans)).map((text) => ({ text }));
    case 'reasoning':
      return part.paragraphs.map((text) => ({ text: `${text}\n\n`, thought: true }));
    case 'call': {
      const args = parseArguments(part.json);
      return args ? [{ functionCall: { name: part.name, args } }] : [];
    }
    case 'image':
      return [{ inlineData: { mimeType: 'image/png', data: part.base64 } }];
    case 'rare-block':
      return [
        { executableCode: { language: Language.PYTHON, code: 'print(6 + 3)' } },
        { codeExecutionResult: { outcome: Outcome.OUTCOME_OK, output: '9\n' } },
      ];
    case 'search':
    case 'refusal':
      return [];
  }
}

function finishReason({ parts, isCutOff }: Reply): FinishReason {
  if (isCutOff) return FinishReason.MAX_TOKENS;
  if (partsOfType(parts, 'refusal').length) return FinishReason.SAFETY;
  const isMalformed = partsOfType(parts, 'call').some(({ json }) => !parseArguments(json));
  return isMalformed ? FinishReason.MALFORMED_FUNCTION_CALL : FinishReason.STOP;
}

function grounding(parts: Part[]): GroundingMetadata | undefined {
  const [search] = partsOfType(parts, 'search');
  if (!search) return undefined;
  const supports: GroundingSupport[] = [];
  let endIndex = 0;
  for (const { text, source } of partsOfType(parts, 'text').flatMap(({ spans }) => spans)) {
    const startIndex = endIndex;
    // Gemini counts bytes, and not characters.
    endIndex += Buffer.byteLength(text);
    if (!source) continue;
    supports.push({
      segment: { startIndex, endIndex, text },
      groundingChunkIndices: [search.sources.indexOf(source)],
    });
  }
  return {
    webSearchQueries: [search.query],
    groundingChunks: search.sources.map(({ url, title }) => ({ web: { uri: url, title } })),
    groundingSupports: supports,
  };
}
