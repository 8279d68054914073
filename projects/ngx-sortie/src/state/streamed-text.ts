import { signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { TextCitation } from '../model/message';

/** Text that grows by deltas, any of which may come twice. */
export class StreamedText {
  readonly text = signal('');

  /** `streamId` is the id that its deltas come under, if they have one. */
  constructor(readonly streamId?: string) {}

  /** Adds what is new in the delta, and says whether anything was. */
  append(offset: number, delta: string): boolean {
    const known = this.text();
    if (offset > known.length) {
      throw new Error(`it starts at ${offset}, but only ${known.length} characters came before`);
    }
    const added = delta.slice(known.length - offset);
    if (added) this.text.set(known + added);
    return added !== '';
  }
}

export class TextNode extends StreamedText {
  readonly type = 'text';
  readonly citations = signal<readonly TextCitation[]>([], { equal: dequal });
}

export class ReasoningNode extends StreamedText {
  readonly type = 'reasoning';
}

export type TextualNode = TextNode | ReasoningNode;

export function createTextNode(type: TextualNode['type'], streamId?: string): TextualNode {
  return type === 'text' ? new TextNode(streamId) : new ReasoningNode(streamId);
}
