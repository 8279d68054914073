import { KnownPaths } from './known-paths';
import type { MarkdownLinkHandler } from './link-handler';

/** Every text under a handler shares its list of paths, so they share the index too. */
const indexes = new WeakMap<readonly string[], KnownPaths>();

/** What a handler has claimed in one text. */
export class Claims {
  private readonly answers = new Map<string, string | undefined>();
  private paths?: KnownPaths;

  constructor(private readonly handler: MarkdownLinkHandler) {}

  /** Reads the handler's paths again. Returns whether that changes what is already shown. */
  refresh(): boolean {
    const list = this.handler.paths?.();
    if (!list) return false;
    const paths = indexes.get(list) ?? new KnownPaths(list);
    if (paths === this.paths) return false;
    indexes.set(list, (this.paths = paths));
    const isStale = [...this.answers].some(([name, path]) => paths.find(name) !== path);
    if (isStale) this.answers.clear();
    return isStale;
  }

  /** The known path that some text names. */
  path(reference: string): string | undefined {
    const path = this.paths?.find(reference);
    this.answers.set(reference, path);
    return path;
  }

  /** What to open for a link, if the handler claims it. */
  link(href: string): string | undefined {
    return this.path(href) ?? (this.handler.claims?.(href) ? href : undefined);
  }

  /** Tells the handler of a click. */
  open(target: string): void {
    this.handler.open(target);
  }
}
