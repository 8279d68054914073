import fc from 'fast-check';
import type { WireBlock, WireMessage } from '../wire/messages';
import { ChunkReader } from './chunk-reader';
import { dataOf, RECORDED, recorded, storedOutline, stream } from './fixtures/recorded';

/** Cuts a text at the given places, counted round its length. */
function cut(text: string, places: readonly number[]): string[] {
  const ends = [...places.map((place) => place % (text.length + 1)), text.length];
  return ends.sort((a, b) => a - b).map((end, at) => text.slice(ends[at - 1] ?? 0, end));
}

/** A chunk as several, if it holds nothing but a piece of text, reasoning or arguments. */
function split(chunk: WireMessage, places: readonly number[]): WireMessage[] {
  const { content, tool_call_chunks: [call] = [], ...rest } = chunk;
  if (Object.keys(rest).length > 0) return [chunk];
  if (call) {
    const pieces = cut(call.args ?? '', places);
    return pieces.map((args, at) => ({
      content: at === 0 ? content : '',
      tool_call_chunks: [{ ...call, args }],
    }));
  }
  if (typeof content === 'string') return cut(content, places).map((each) => ({ content: each }));
  const [block, other] = (content ?? []) as WireBlock[];
  const key = (['text', 'thinking', 'reasoning', 'partial_json'] as const).find((k) => block?.[k]);
  if (!block || other || !key) return [chunk];
  return cut(block[key]!, places).map((piece) => ({ content: [{ ...block, [key]: piece }] }));
}

/** The parts that some chunks leave, and the text that their events spell. */
function read(chunks: readonly WireMessage[]) {
  const reader = new ChunkReader({ messageId: 'm' });
  const drawn: Record<string, string> = {};
  for (const event of chunks.flatMap((chunk) => reader.read(chunk))) {
    if (!('delta' in event)) continue;
    const key = event.type === 'tool-args' ? event.toolCallId : `${event.type} ${event.partId}`;
    if (event.offset !== (drawn[key] ??= '').length) throw new Error(`${key} skips or repeats`);
    drawn[key] += event.delta;
  }
  return { drawn, parts: dataOf(reader.toWireMessage()).parts };
}

describe('a reply in chunks', () => {
  it.each(recorded(/(responses|anthropic)(-v1)?-(search|refuse)|think/))(
    'is drawn as it will be stored: $language $name',
    ({ chunks, stored }) => {
      // The JS client's standard blocks keep a source's address and lose its title.
      const plain = (lines: string[]) => lines.map((line) => line.replace(/,"title":".*?"/g, ''));
      expect(plain(stream(chunks).lines)).toEqual(plain(storedOutline(stored)));
    },
  );

  it.each(
    recorded(/responses(-v1)?-(search|between|draw|refuse|unknown)|anthropic-(search|between)/),
  )('is whole without the stored message: $language $name', ({ chunks, stored }) => {
    const { parts, finishReason } = dataOf(stored);
    expect(dataOf(stream(chunks).reader.toWireMessage())).toMatchObject({ parts, finishReason });
  });

  it.each(recorded(/anthropic-search/))(
    'shows the query while the provider searches: $language',
    ({ chunks }) => {
      const found = chunks.findIndex((chunk) => JSON.stringify(chunk).includes('tool_result'));
      expect(stream(chunks.slice(0, found)).lines.at(-1)).toBe(
        'web_search({"query":"Aspen airport runway"}) running',
      );
    },
  );

  it('draws no row for a hand-off, and keeps its call', () => {
    const call = { id: 'c', index: 0, name: 'transfer_to_clerk', args: '{}' };
    const { events, reader } = stream([{ tool_call_chunks: [call] }]);
    expect(events).toEqual([]);
    expect(dataOf(reader.toWireMessage()).parts).toEqual([{ type: 'handoff', to: 'clerk' }]);
  });

  it('adds up the usage of its chunks', () => {
    const usage_metadata = { input_tokens: 1, output_tokens: 2, total_tokens: 3 };
    const { reader } = stream([{ usage_metadata }, { usage_metadata }]);
    expect(dataOf(reader.toWireMessage()).usage?.totalTokens).toBe(6);
  });

  it('gives the same parts however it is split', () => {
    const places = fc.array(fc.nat(), { maxLength: 4 });
    const replies = fc.constantFrom(...RECORDED.filter(({ chunks }) => chunks.length > 0));
    const property = fc.property(replies, places, ({ chunks }, cuts) => {
      expect(read(chunks.flatMap((chunk) => split(chunk, cuts)))).toEqual(read(chunks));
    });
    fc.assert(property, { seed: 11, numRuns: 400 });
  });
});

describe('think tags', () => {
  it.each([
    ['<think>Hm.</think>Calm.', ['reasoning: Hm.', 'assistant: Calm.']],
    ['\n<thinking>a < b</thinking>\n\nCalm.', ['reasoning: a < b', 'assistant: Calm.']],
    ['<think>Cut off </th', ['reasoning: Cut off </th']],
    ['<think>\n\n</think>\n\nCalm.', ['assistant: Calm.']],
    ['Use `<think>` tags.', ['assistant: Use `<think>` tags.']],
    ['<th>Wind</th>', ['assistant: <th>Wind</th>']],
    ['<', ['assistant: <']],
  ])('reads %j', (content, lines) => {
    expect(storedOutline({ content })).toEqual(lines);
  });

  it('can be split anywhere', () => {
    const pieces = fc.constantFrom('<think>', '</think>', '<thinking>', '<', '</', ' ', '\n', 'a');
    const texts = fc.array(pieces).map((all) => all.join(''));
    const property = fc.property(texts, fc.array(fc.nat()), (content, cuts) => {
      const whole = read([{ content }]);
      expect(read(cut(content, cuts).map((piece) => ({ content: piece })))).toEqual(whole);
    });
    fc.assert(property, { seed: 11, numRuns: 2000 });
  });
});
