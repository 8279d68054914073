const LOCAL_SCHEME = /^(?:file|sandbox|computer|attachment):/i;
const ROOT = /^(?:\.?\/)+/;
const POSITION = /(?:#.*|(?::\d+){1,2})$/;
const MAX_LENGTH = 500;

/** Finds the file that a piece of an answer names, however the model wrote its path. */
export class KnownPaths {
  /** From each path, and each ending that only one path has, to that path. */
  private readonly names = new Map<string, string | undefined>();

  constructor(paths: readonly string[]) {
    for (const path of paths) {
      const parts = path.replace(ROOT, '').split('/');
      for (let start = 1; start < parts.length; start++) {
        const ending = parts.slice(start).join('/');
        this.names.set(ending, this.names.has(ending) ? undefined : path);
      }
    }
    for (const path of paths) this.names.set(path.replace(ROOT, ''), path);
  }

  /** The path that `reference` names, if there is exactly one. */
  find(reference: string): string | undefined {
    if (reference.length > MAX_LENGTH) return undefined;
    const name = reference.replace(LOCAL_SCHEME, '').replace(ROOT, '');
    return this.names.get(name) ?? this.names.get(unescape(name.replace(POSITION, '')));
  }
}

function unescape(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
