/** The address, if it is a web page's. Nothing else that a model or a tool gives becomes a link. */
export function webAddress(url: string | undefined): URL | undefined {
  return url && /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url) : undefined;
}
