import mermaid from 'mermaid';

/** A drawn diagram. */
export interface Picture {
  /** A `data:` URL. In an `<img>`, SVG runs no script, loads nothing and styles nothing else. */
  readonly url: string;
  /** Its natural width in pixels. */
  readonly width: number;
  /** Its natural height in pixels. */
  readonly height: number;
}

const PADDING = 16;
// Inside an image, this query follows the `color-scheme` of the `<img>`. Where it follows the
// system's instead, the background keeps the picture legible.
const STYLE =
  '.sortie-dark{display:none}' +
  '@media(prefers-color-scheme:dark){.sortie-dark{display:inline}.sortie-light{display:none}}';

/** Draws a diagram in both colour schemes. Rejects if it is invalid or past Mermaid's limits. */
export async function draw(code: string): Promise<Picture> {
  const light = await mermaid.render('light', code, { config: { securityLevel: 'strict' } });
  const dark = await mermaid.render('dark', code, {
    config: { securityLevel: 'strict', theme: 'dark' },
  });
  const width = Math.ceil(light.width) + 2 * PADDING;
  const height = Math.ceil(light.height) + 2 * PADDING;
  const layer = (scheme: string, background: string, svg: string): string =>
    `<g class="sortie-${scheme}"><rect width="100%" height="100%" fill="${background}"/>` +
    `<svg x="${PADDING}" y="${PADDING}" width="${light.width}" height="${light.height}">${svg}</svg></g>`;
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"><style>${STYLE}</style>` +
    `${layer('light', '#f6f7f9', light.svg)}${layer('dark', '#1e2026', dark.svg)}</svg>`;
  return { url: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height };
}
