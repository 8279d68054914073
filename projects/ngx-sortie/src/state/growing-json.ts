import { parse } from 'partial-json';

/** Text longer than this is parsed again only as it grows by a share, which keeps that linear. */
const EAGER_PARSE_LENGTH = 4096;
const REPARSE_GROWTH = 1.125;
/** An escape at the very end, which may be cut short. */
const LAST_ESCAPE = /(?<!\\)\\+(u[\da-f]{0,3})?$/i;

/** What JSON text holds as far as it is written, or the text itself if it is not JSON. */
export function parsePartial(json: string): unknown {
  try {
    return parse(json || '{}');
  } catch {
    return json;
  }
}

/** Reads JSON text that grows at its end. A long last field, such as a file, keeps up with it. */
export class GrowingJson {
  private value: unknown;
  private parsedLength = 0;
  /** The field that the text ended inside, and how much of the text it has taken in. */
  private open: { readonly key: string; end: number } | undefined;

  /** The value of the text so far. */
  read(json: string): unknown {
    const { parsedLength, open } = this;
    if (parsedLength <= EAGER_PARSE_LENGTH || json.length >= parsedLength * REPARSE_GROWTH) {
      this.reparse(json);
    } else if (open) {
      const added = withoutCutEscape(json.slice(open.end));
      try {
        const fields = this.value as Record<string, string>;
        this.value = {
          ...fields,
          [open.key]: `${fields[open.key]}${JSON.parse(`"${added}"`)}`,
        };
        open.end += added.length;
      } catch {
        // The field has ended. What follows shows at the next parse.
        this.open = undefined;
      }
    }
    return this.value;
  }

  private reparse(json: string): void {
    this.value = parsePartial(json);
    this.parsedLength = json.length;
    this.open = undefined;
    if (json.length <= EAGER_PARSE_LENGTH) return;
    // The text ends inside a field if that takes in one more letter.
    const whole = withoutCutEscape(json);
    const longer: Record<string, unknown> = Object(parsePartial(`${whole}x`));
    const [key = '', old] = Object.entries(Object(this.value)).at(-1) ?? [];
    const text = longer[key];
    if (typeof this.value !== 'object' || Array.isArray(this.value)) return;
    if (typeof text !== 'string' || text === old || !text.endsWith('x')) return;
    this.value = { ...longer, [key]: text.slice(0, -1) };
    this.open = { key, end: whole.length };
  }
}

function withoutCutEscape(json: string): string {
  return json.replace(LAST_ESCAPE, (escape) => {
    const slashes = escape.lastIndexOf('\\') + 1;
    return slashes % 2 === 0 ? escape : escape.slice(0, slashes - 1);
  });
}
