import { readFile } from 'node:fs/promises';
import type { ImageGenerationResult } from '@tanstack/ai';
import { BaseImageAdapter } from '@tanstack/ai/adapters';

/** An image model that draws one picture: the chart of field elevations. */
export class ChartAdapter extends BaseImageAdapter {
  readonly name = 'scripted';

  constructor() {
    super('scripted-image-1');
  }

  async generateImages(): Promise<ImageGenerationResult> {
    const b64Json = await readFile(new URL('../shared/elevations.png', import.meta.url), 'base64');
    return { id: this.generateId(), model: this.model, images: [{ b64Json }] };
  }
}
