const WORDS = (
  'the a of to and at from with for over runway crew wind fuel gate ceiling route alternate ' +
  'departure arrival pressure forecast taxiway reserve clearance holding approach visibility ' +
  'weight delay north coastal steady expects reports needs remains crosses until before'
).split(' ');

/** The numbers of the markers in a text. A marker is a flight number, such as `QX12`. */
export const markersIn = (text: string): number[] =>
  [...text.matchAll(/QX(\d+)/g)].map(([, digits]) => Number(digits));

/** Splits a text between words, into chunks of about equal length. */
export function split(text: string, count: number): string[] {
  const chunks = [''];
  let length = 0;
  for (const word of text.match(/\s*\S+|\s+$/g) ?? []) {
    if (length >= (text.length * chunks.length) / count) chunks.push('');
    chunks[chunks.length - 1] += word;
    length += word.length;
  }
  return chunks;
}

/**
 * Writes seeded markdown. If it is `marked`, every sixth word is a marker with a rising number,
 * by which a page's progress can be read off its screen.
 */
export class Writer {
  private count = 0;
  private marker = 0;

  constructor(
    private seed: number,
    private readonly isMarked = false,
  ) {}

  /** Headings, paragraphs, lists, code and tables, of about this many characters. */
  markdown(length: number): string {
    const lines = (count: number, line: () => string): string =>
      Array.from({ length: count }, line).join('\n');
    const blocks = [
      () => this.paragraph(),
      () => lines(3, () => `- **${this.words(2)}**: ${this.words(8)}`),
      () => `## ${this.words(4)}`,
      () => this.paragraph(),
      () => this.code(5),
      () => this.paragraph(),
      () => this.table(4),
      () => lines(3, () => `1. ${this.words(9)}`),
    ];
    let text = '';
    for (let index = 0; text.length < length - 60; index++) {
      text += `${blocks[index % blocks.length]!()}\n\n`;
    }
    return text + this.sentence();
  }

  /** A plain sentence, which ends with a marker. */
  sentence(): string {
    return `Next, ${this.words(7)}${this.isMarked ? ` QX${++this.marker}` : ''}.`;
  }

  code(lines: number): string {
    const line = (): string =>
      `const ${this.word()} = plan(${this.random(900)}); // ${this.words(3)}\n`;
    return `\`\`\`ts\n${Array.from({ length: lines }, line).join('')}\`\`\``;
  }

  table(rows: number): string {
    const row = (): string => `\n| ${this.words(1)} | ${this.random(900)} | ${this.words(4)} |`;
    return `| Item | Value | Remark |\n| --- | --- | --- |${Array.from({ length: rows }, row).join('')}`;
  }

  private paragraph(): string {
    return (
      `The ${this.words(9)} **${this.words(2)}** ${this.words(7)}. Its \`${this.word()}\` ` +
      `${this.words(8)} [${this.words(2)}](https://example.com/notam) ${this.words(6)}.`
    );
  }

  private words(count: number): string {
    const next = (): string =>
      this.isMarked && ++this.count % 6 === 0 ? `QX${++this.marker}` : this.word();
    return Array.from({ length: count }, next).join(' ');
  }

  private word(): string {
    return WORDS[this.random(WORDS.length)]!;
  }

  private random(limit: number): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return this.seed % limit;
  }
}
