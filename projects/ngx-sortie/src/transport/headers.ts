/** Headers for the server. A function is called for every request, so a refreshed token is used. */
export type HeaderSource =
  | Readonly<Record<string, string>>
  | (() => Readonly<Record<string, string>> | Promise<Readonly<Record<string, string>>>);

/** Reads the headers for one request. */
export async function readHeaders(source: HeaderSource = {}): Promise<Record<string, string>> {
  return { ...(typeof source === 'function' ? await source() : source) };
}
