import type { WireBlock, WireMessage, WireOutputItem } from '../wire/messages';

/** A message's content as blocks, whichever form it has. */
export function blocksOf({ content, contentBlocks }: WireMessage): readonly WireBlock[] {
  if (typeof content === 'string' && content) return [{ type: 'text', text: content }];
  const blocks = content || contentBlocks;
  // A node or a tool can store anything as content, such as an object or a list with gaps.
  if (!Array.isArray(blocks)) return [];
  return blocks.map((block: string | WireBlock | null) =>
    typeof block === 'string' ? { type: 'text', text: block } : (block ?? { type: 'text' }),
  );
}

/** The text of a message's text blocks, exactly as the graph's own code would read it. */
export function textOf(message: WireMessage): string {
  return typeof message.content === 'string' ? message.content : joinText(blocksOf(message));
}

function joinText(blocks: readonly WireBlock[]): string {
  return blocks.map((block) => (block.type === 'text' && block.text) || '').join('');
}

/** A reply's blocks, with what some clients keep beside the content put back among them. */
export function replyBlocksOf(message: WireMessage): readonly WireBlock[] {
  const { additional_kwargs: extras, response_metadata: metadata } = message;
  const blocks = [...blocksOf(message), ...(extras?.tool_outputs ?? [])];
  const lacks = (pattern: RegExp): boolean => !blocks.some(({ type }) => pattern.test(type));

  if (extras?.reasoning_content && lacks(/^(reasoning|thinking)/)) {
    blocks.unshift({ type: 'reasoning', reasoning: extras.reasoning_content });
  }
  if (extras?.refusal && lacks(/^refusal$/)) {
    blocks.push({ type: 'refusal', refusal: extras.refusal });
  }
  const explanation = (metadata?.stop_details ?? extras?.stop_details)?.explanation;
  if (explanation) blocks.push({ type: 'refusal', refusal: explanation });
  return blocks;
}

/**
 * A stored reply's blocks. The JS client for OpenAI's Responses API merges separate items and loses
 * their order, but keeps the originals. Those are used, unless the graph has rewritten the text.
 */
export function storedBlocksOf(message: WireMessage): readonly WireBlock[] {
  const output = message.response_metadata?.output;
  const originals = Array.isArray(output) ? output.flatMap(blocksIn) : [];
  const isIntact = originals.length > 0 && joinText(originals) === textOf(message);
  return isIntact ? originals : replyBlocksOf(message);
}

function blocksIn(item: WireOutputItem): readonly WireBlock[] {
  if (item.type !== 'message') return [item];
  return (item.content ?? []).map((block) =>
    block.type === 'output_text' ? { ...block, type: 'text', id: item.id } : block,
  );
}

/** The paragraphs of a reasoning block. Pieces that have the same `section` are one paragraph. */
export function reasoningIn(block: WireBlock, place: string): { text: string; section: string }[] {
  const text = block.reasoning ?? block.thinking ?? block.reasoning_content?.text;
  // Blocks with neither an index nor an id can be single tokens, so their place means nothing.
  const section = block.index === undefined && block.id === undefined ? '' : place;
  if (typeof text === 'string') return [{ text, section }];
  return (block.summary ?? []).map((item, position) => ({
    text: item.text ?? '',
    section: `${section}:${item.index ?? position}`,
  }));
}
