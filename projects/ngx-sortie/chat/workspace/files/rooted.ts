/** A path as Deep Agents stores it. Models often leave out the leading slash. */
export function rooted(path: string): string {
  return path.replace(/^(\.?\/)*/, '/');
}
