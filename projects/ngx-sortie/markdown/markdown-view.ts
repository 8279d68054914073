import { GrowingDocument } from './growing-document';
import type { RenderContext, RenderHost } from './render/context';
import { decodeEntities, entityTable } from './render/entities';

/** Keeps an element's content in step with a markdown text, however that changes. */
export class MarkdownView {
  private readonly context: RenderContext;
  private document?: GrowingDocument;
  private text = '';
  private streaming = false;
  private awaitsEntities = false;

  constructor(
    private readonly root: Element,
    host: RenderHost,
  ) {
    this.context = { ...host, decode: (text) => decodeEntities(text, () => this.loadEntities()) };
  }

  /** Shows `source`. Whatever is already right stays in place, even if a server rendered it. */
  update(source: string, streaming: boolean): void {
    const text = source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source;
    if (this.context.claims?.refresh()) this.document = undefined;
    // Equality compares memory in bulk, many times faster than `startsWith`.
    if (!this.document || text.slice(0, this.text.length) !== this.text) {
      this.document = new GrowingDocument(this.root, this.context);
    }
    this.text = text;
    this.streaming = streaming;
    this.document.update(text, streaming);
    this.context.outlets?.sweep();
  }

  private loadEntities(): void {
    if (this.awaitsEntities) return;
    this.awaitsEntities = true;
    this.context.waitFor(
      entityTable.load().then(() => {
        this.document = undefined;
        this.update(this.text, this.streaming);
      }),
    );
  }
}
