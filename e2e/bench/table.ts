/** Prints a Markdown table under a heading. The first row is its header. */
export function printTable(heading: string, rows: readonly (readonly string[])[]): void {
  const [header = [], ...body] = rows;
  if (body.length === 0) return;
  const widths = header.map((_, index) =>
    Math.max(3, ...rows.map((row) => row[index]?.length ?? 0)),
  );
  const line = (row: readonly string[]): string =>
    `| ${widths.map((width, index) => (row[index] ?? '').padEnd(width)).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  console.log(`### ${heading}\n\n${[header, rule, ...body].map(line).join('\n')}\n`);
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en');
export const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(2)} s`;
export const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
export const megabytes = (bytes: number): string =>
  isNaN(bytes) ? '' : `${(bytes / 1e6).toFixed(1)} MB`;
export const times = (ratio: number): string => `${ratio.toFixed(1)}×`;
