import { inject, InjectionToken, type Provider } from '@angular/core';

/** Settings for every `<sortie-markdown>` under an injector. */
export interface MarkdownOptions {
  /**
   * Where images may load from: `'cdn.example.com'`, `'*.example.com'`, `'localhost:8080'`, or
   * `'self'` for relative URLs. None by default, as an image's URL can carry data off the page.
   */
  readonly imageHosts?: readonly string[];
}

const IMAGE_HOSTS = new InjectionToken<readonly string[]>('IMAGE_HOSTS', { factory: () => [] });
const HOST = /^(\*\.)?([a-z\d_-]+(\.[a-z\d_-]+)*|\[[a-f\d:]+\])(:\d+)?$/i;
const SELF = 'self';

/** Configures markdown for an application, a route or a component. */
export function provideMarkdown({ imageHosts = [] }: MarkdownOptions): Provider {
  const invalid = imageHosts.find((host) => !HOST.test(host));
  if (invalid !== undefined) {
    throw new Error(
      `imageHosts: "${invalid}" is not a host. Write "example.com", "*.example.com" or "self".`,
    );
  }
  return { provide: IMAGE_HOSTS, useValue: imageHosts.map((host) => host.toLowerCase()) };
}

/** Returns the check of whether a URL may be loaded without the reader asking for it. */
export function injectImagePolicy(): (url: string) => boolean {
  const hosts = inject(IMAGE_HOSTS);
  // `https:path` is relative on one kind of page and absolute on the other, so both must pass.
  return (url) => [`http://${SELF}`, `https://${SELF}`].every((base) => allows(hosts, url, base));
}

function allows(hosts: readonly string[], url: string, base: string): boolean {
  if (!URL.canParse(url, base)) return false;
  const { protocol, host } = new URL(url, base);
  if (protocol === 'data:' || protocol === 'blob:') return true;
  return (
    /^https?:$/.test(protocol) &&
    hosts.some((entry) => (entry.startsWith('*.') ? host.endsWith(entry.slice(1)) : host === entry))
  );
}
