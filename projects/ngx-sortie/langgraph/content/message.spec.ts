import type { WireMessage } from '../wire/messages';
import { citedWords, dataOf, recorded, storedOutline } from './fixtures/recorded';
import { isHandoff, roleOf, toMessageData } from './message';

const ASPEN = 'https://example.org/aspen';
const CLIMATE = 'https://example.com/climate';
const PLAN = '**Planning**\n\nI need current facts.\n\n**Choosing a query**\n\nShort is best.';
const ai = (content: WireMessage['content'], rest: WireMessage = {}) => ({ content, ...rest });

describe('a stored reply', () => {
  it.each(recorded(/(responses|anthropic).*-search/))(
    'keeps its reasoning, text and search apart: $language $name',
    ({ stored }) => {
      expect(storedOutline(stored)).toEqual([
        `reasoning: ${PLAN}`,
        'assistant: I will search for that.',
        expect.stringMatching(
          /^web_search\({"query":"Aspen airport runway"}\) complete: \[{"url":.*aspen.*climate/,
        ),
        'reasoning: **Reading**\n\nTwo sources are enough.',
        expect.stringMatching(/^assistant: Here is what I found — the runway is 8,006 ft long/),
      ]);
    },
  );

  it.each(recorded(/anthropic.*-search|python gemini-search|gemini-unstreamed-search/))(
    'places each citation on its claim: $language $name',
    ({ stored }) => {
      const { parts } = dataOf(stored);
      expect(citedWords(parts)).toEqual([
        [ASPEN, 'the runway is 8,006 ft long'],
        [CLIMATE, 'nights average -13 °C'],
      ]);
      expect(parts.find((part) => part.type === 'tool-call')).toMatchObject({
        args: { query: 'Aspen airport runway' },
        outcome: { status: 'complete', result: [{ url: ASPEN }, { url: CLIMATE }] },
      });
    },
  );

  it.each(recorded(/responses.*-search/))(
    'places each citation on its link: $language $name',
    ({ stored }) => {
      expect(citedWords(dataOf(stored).parts)).toEqual([
        [ASPEN, `([example.org](${ASPEN}))`],
        [CLIMATE, `([example.com](${CLIMATE}))`],
      ]);
    },
  );

  it.each([
    ['code points', 2],
    ['UTF-16 units', 3],
  ])('finds a link whose range counts %s', (_, start_index) => {
    const link = `([a](${ASPEN}))`;
    const annotations = [{ url: ASPEN, start_index, end_index: start_index + link.length }];
    const { parts } = dataOf(ai([{ type: 'text', text: `🛫 ${link}.`, annotations }]));
    expect(citedWords(parts)).toEqual([[ASPEN, link]]);
  });

  it.each(recorded(/(responses|anthropic|typescript gemini)-between/))(
    'has its calls among its texts: $language $name',
    ({ stored }) => {
      expect(storedOutline(stored)).toEqual([
        'assistant: First Aspen.',
        'look_up({"field":"KASE"}) running',
        'assistant: Then Denver.',
        'look_up({"field":"KDEN"}) running',
      ]);
    },
  );

  it.each(recorded(/-draw/))('has its image once: $language $name', ({ stored }) => {
    expect(dataOf(stored).parts).toEqual([
      { type: 'text', text: 'Here is the picture.' },
      { type: 'media', mimeType: 'image/png', url: 'data:image/png;base64,iVBO' },
    ]);
  });

  it.each(recorded(/(responses|anthropic|unstreamed)-refuse/))(
    'has the words of a refusal once: $language $name',
    ({ stored }) => {
      expect(dataOf(stored)).toMatchObject({
        finishReason: 'refusal',
        parts: [{ type: 'text', text: 'I cannot help with that.' }],
      });
    },
  );

  it.each([
    ...recorded(/(responses|anthropic|gemini|python openai-chat)-truncate/).map((each) => ({
      ...each,
      reason: 'length',
    })),
    ...recorded(/python (gemini|openai-chat)-refuse/).map((each) => ({
      ...each,
      reason: 'refusal',
    })),
    ...recorded(/python gemini-invalid/).map((each) => ({ ...each, reason: 'error' })),
  ])('ended for $reason: $language $name', ({ stored, reason }) => {
    expect(dataOf(stored).finishReason).toBe(reason);
  });

  it.each(recorded(/(responses|anthropic|chat)-invalid/))(
    'shows an invalid call as failed: $language $name',
    ({ stored }) => {
      expect(storedOutline(stored)).toEqual([
        expect.stringMatching(/^look_up\(field=KASE\) error/),
      ]);
    },
  );

  it.each([
    ...recorded(/responses-unknown/).map((each) => ({ ...each, line: 'block: mcp_list_tools' })),
    ...recorded(/gemini-unknown/).map((each) => ({
      ...each,
      line: 'code_execution({"code":"print(6 + 3)"}) complete: 9\n',
    })),
  ])('keeps a rare block in its place: $language $name', ({ stored, line }) => {
    expect(storedOutline(stored)).toEqual([
      'assistant: Before the block.',
      line,
      'assistant: After the block.',
    ]);
  });

  it.each(recorded(/anthropic-unknown/))(
    'leaves a gap where the client dropped a block: $language',
    ({ stored }) => {
      expect(storedOutline(stored)).toEqual(['assistant: Before the block.\n\nAfter the block.']);
    },
  );

  it('shows text that the graph rewrote, and not the original that the client kept', () => {
    const { stored } = recorded(/typescript openai-responses-truncate/)[0]!;
    expect(storedOutline({ ...stored, content: '[redacted]' })).toEqual(['assistant: [redacted]']);
  });

  it('shows a search that the provider refused as failed', () => {
    const content = [
      { type: 'server_tool_use', id: 's', name: 'web_search', input: { query: 'Aspen' } },
      { type: 'web_search_tool_result', tool_use_id: 's', content: { error_code: 'unavailable' } },
    ];
    expect(storedOutline(ai(content))).toEqual([
      'web_search({"query":"Aspen"}) error: unavailable',
    ]);
  });

  it('keeps a result whose call is in another message', () => {
    const block = { type: 'web_search_tool_result', tool_use_id: 'earlier', content: [] };
    expect(dataOf(ai([block])).parts).toEqual([{ type: 'block', name: block.type, value: block }]);
  });
});

describe('a hand-off', () => {
  const calling = (name: string, args = {}, content = '') =>
    storedOutline(ai(content, { tool_calls: [{ id: 'c', name, args }] }));

  it('takes the place of its call', () => {
    expect(calling('transfer_to_clerk', { task_description: 'Add' }, 'One moment.')).toEqual([
      'assistant: One moment.',
      'handoff: clerk',
    ]);
  });

  it('drops the filler of a hand-back', () => {
    const lines = calling('transfer_back_to_lead', {}, 'Transferring back to lead');
    expect(lines).toEqual(['handoff: lead']);
  });

  it('is not a tool that only has a similar name', () => {
    expect(calling('transfer_to_savings', { amount: 5 })).toEqual([
      'transfer_to_savings({"amount":5}) running',
    ]);
    expect(['transfer_to_', 'transfer_money'].filter((name) => isHandoff(name))).toEqual([]);
  });
});

it('hides a message whose id asks for that', () => {
  expect(roleOf({ type: 'ai', id: 'do-not-render-1' })).toBeUndefined();
  expect(roleOf({ type: 'ai', id: '1' })).toBe('assistant');
});

it('leaves tags in what a person wrote', () => {
  const text = '<think>Hm.</think>Calm.';
  expect(toMessageData({ content: text }, 'm', 'user').parts).toEqual([{ type: 'text', text }]);
});
