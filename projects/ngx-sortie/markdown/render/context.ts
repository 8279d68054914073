import type { Claims } from '../claims';
import type { ComponentOutlets } from '../component-outlets';
import type { MarkdownLabels } from '../labels';
import type { Lazy } from '../lazy';

/** What rendering needs from the application. */
export interface RenderHost {
  readonly labels: Required<MarkdownLabels>;
  readonly inBrowser: boolean;
  /** The links and paths that the host opens itself. */
  readonly claims?: Claims;
  /** The application's components for fences and links. */
  readonly outlets?: ComponentOutlets;
  allowsImage(url: string): boolean;
  copy(text: string): boolean;
  /** Keeps the application unstable until `work` ends, and reports its failure. */
  waitFor(work: Promise<unknown>): void;
}

/** What turning tokens into nodes needs. */
export interface RenderContext extends RenderHost {
  /** Replaces character references such as `&amp;`. */
  decode(text: string): string;
}

/** Calls `use` with a module: at once if it is at hand, or else when it arrives. */
export function withModule<T>(host: RenderHost, module: Lazy<T>, use: (value: T) => void): void {
  if (module.value) use(module.value);
  else host.waitFor(module.load().then(use));
}
