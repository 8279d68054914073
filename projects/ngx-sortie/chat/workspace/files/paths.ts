/** The last part of a path. */
export function nameOf(path: string): string {
  return path.split('/').at(-1) || path;
}

/** A file's extension in lower case, or its whole name if it has none, as `Dockerfile`. */
export function extensionOf(path: string): string {
  return nameOf(path).split('.').at(-1)?.toLowerCase() ?? '';
}

/** Whether a path is where Deep Agents puts large results and summarized messages. */
export function isInternal(path: string): boolean {
  return /(^|\/)(large_tool_results|conversation_history)\//.test(path);
}
