import { fitImage } from './fit-image';

const blob = (size: number, type: string) => new Blob([new Uint8Array(size)], { type });

/** Stands in for the browser's codecs: a PNG takes a byte a pixel, and a JPEG a tenth of that. */
class Canvas {
  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  getContext = () => ({ fillRect: jest.fn(), drawImage: jest.fn() });
  convertToBlob = async ({ type }: { type: string }) =>
    blob((this.width * this.height) / (type === 'image/png' ? 1 : 10), type);
}

describe('fitImage', () => {
  beforeAll(() => {
    const createImageBitmap = async () => ({ width: 2000, height: 1000, close: jest.fn() });
    Object.assign(globalThis, { createImageBitmap, OffscreenCanvas: Canvas });
  });

  it.each([
    ['keeps an image that fits', 'webp', 7, 1e6, 2000, ['image/webp', 7]],
    ['keeps a wide GIF moving', 'gif', 7, 1e6, 1000, ['image/gif', 7]],
    ['scales a wide PNG to a PNG', 'png', 7, 1e6, 1000, ['image/png', 500_000]],
    ['makes a JPEG where a PNG is too large', 'png', 7, 1e5, 1000, ['image/jpeg', 50_000]],
    ['shrinks until the bytes fit', 'jpeg', 2e5, 15e4, 4000, ['image/jpeg', 112_500]],
    ['converts a type that models do not read', 'bmp', 7, 1e6, 2000, ['image/jpeg', 200_000]],
    ['gives up before the image is useless', 'jpeg', 2000, 1000, 2000, undefined],
  ])('%s', async (_, type, size, maxBytes, maxImageSide, expected) => {
    const image = await fitImage(blob(size, `image/${type}`), { maxBytes, maxImageSide });
    expect(image && [image.type, image.size]).toEqual(expected);
  });
});
