/** A piece of text or reasoning. */
export interface Passage {
  readonly type: 'text' | 'reasoning';
  readonly text: string;
}

const OPENING_TAGS = ['<think>', '<thinking>'];

/**
 * Separates the reasoning that some models write between `<think>` tags from the answer after it.
 * Only a tag at the very start counts, so that an answer can mention one.
 */
export class ThinkTags {
  private phase: 'start' | 'reasoning' | 'text' = 'start';
  private closingTag = '';
  private heldText = '';
  /** Whether only white space has come since a tag. That is layout, and is dropped. */
  private followsTag = false;

  /** What may be the start of a tag, and is held back until the next piece decides. */
  get held(): Passage {
    return { type: this.phase === 'reasoning' ? 'reasoning' : 'text', text: this.heldText };
  }

  /** Takes the next piece of text, cut anywhere, and returns the passages that are now certain. */
  read(piece: string): Passage[] {
    const text = this.heldText + (this.followsTag ? piece.trimStart() : piece);
    if (!text) return [];
    this.heldText = '';
    this.followsTag = false;
    switch (this.phase) {
      case 'start':
        return this.readStart(text);
      case 'reasoning':
        return this.readReasoning(text);
      case 'text':
        return this.readText(text);
    }
  }

  /** Gives up what is held, because something other than text has come. */
  flush(): Passage {
    const { held } = this;
    this.heldText = '';
    return held;
  }

  private readStart(text: string): Passage[] {
    const start = text.trimStart();
    const tag = OPENING_TAGS.find((each) => start.startsWith(each));
    if (tag) {
      this.phase = 'reasoning';
      this.closingTag = tag.replace('<', '</');
      this.followsTag = true;
      return this.read(start.slice(tag.length));
    }
    if (!OPENING_TAGS.some((each) => each.startsWith(start))) return this.readText(text);
    this.heldText = text;
    return [];
  }

  private readReasoning(text: string): Passage[] {
    const end = text.indexOf(this.closingTag);
    if (end >= 0) {
      this.phase = 'text';
      this.followsTag = true;
      const rest = text.slice(end + this.closingTag.length);
      return [{ type: 'reasoning', text: text.slice(0, end) }, ...this.read(rest)];
    }
    const tail = text.slice(Math.max(0, text.lastIndexOf('<')));
    if (this.closingTag.startsWith(tail)) this.heldText = tail;
    return [{ type: 'reasoning', text: text.slice(0, text.length - this.heldText.length) }];
  }

  private readText(text: string): Passage[] {
    this.phase = 'text';
    return [{ type: 'text', text }];
  }
}
