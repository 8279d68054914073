/** The types that model providers read. */
export const SENDABLE_IMAGES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

const JPEG_QUALITY = 0.85;
const SHRINK_STEP = 0.75;
/** An image that is still too many bytes at this size would be of no use any smaller. */
const SMALLEST_SIDE = 256;

/** The size that an image must fit. */
export interface ImageLimits {
  readonly maxBytes: number;
  readonly maxImageSide: number;
}

function encode(image: ImageBitmap, side: number, type: string): Promise<Blob> {
  const scale = side / Math.max(image.width, image.height);
  const width = Math.max(1, Math.round(image.width * scale));
  const height = Math.max(1, Math.round(image.height * scale));
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The browser gave no canvas to scale the image on.');
  if (type === 'image/jpeg') {
    // JPEG has no transparency, and would show it as black.
    context.fillStyle = '#fff';
    context.fillRect(0, 0, width, height);
  }
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob({ type, quality: JPEG_QUALITY });
}

/**
 * The image itself if it fits, or else an upright copy that does, or `undefined` if none can.
 * Rejects if the browser cannot decode it.
 */
export async function fitImage(file: Blob, limits: ImageLimits): Promise<Blob | undefined> {
  const isSendable = SENDABLE_IMAGES.includes(file.type) && file.size <= limits.maxBytes;
  // A unit test's DOM has no decoder, and a scaled GIF would stop moving.
  const isKept = typeof createImageBitmap === 'undefined' || file.type === 'image/gif';
  if (isSendable && isKept) return file;

  // The bitmap is turned as the camera's orientation tag says.
  const image = await createImageBitmap(file);
  try {
    const longest = Math.max(image.width, image.height);
    if (isSendable && longest <= limits.maxImageSide) return file;
    let side = Math.min(longest, limits.maxImageSide);
    if (file.type === 'image/png') {
      // Screenshots and drawings keep their sharp edges and transparency where they can.
      const png = await encode(image, side, file.type);
      if (png.size <= limits.maxBytes) return png;
    }
    do {
      const jpeg = await encode(image, side, 'image/jpeg');
      if (jpeg.size <= limits.maxBytes) return jpeg;
      side *= SHRINK_STEP;
    } while (side >= SMALLEST_SIDE);
    return undefined;
  } finally {
    image.close();
  }
}
