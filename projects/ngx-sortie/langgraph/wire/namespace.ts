/**
 * A namespace is the path of tasks down to a graph, such as `tools:A|tools:B`. The root's is empty.
 * A task's second and later graphs get a number, as in `tools:A|1`, which is not a level.
 */
export const ROOT = '';

const LAST_SEGMENT = /(?:^|\|)([^|]*)(\|\d+)?$/;

/** The namespace of a task's first graph. */
export function childOf(namespace: string, task: { name: string; id: string }): string {
  return `${namespace && `${namespace}|`}${task.name}:${task.id}`;
}

/** The namespace of the graph that started this one. */
export function parentOf(namespace: string): string {
  return namespace.replace(LAST_SEGMENT, '');
}

/** The task that runs a graph, which is the namespace of that task's first graph. */
export function taskOf(namespace: string): string {
  return namespace.replace(/\|\d+$/, '');
}

/** The name of the node that runs a graph. */
export function nodeOf(namespace: string): string {
  return LAST_SEGMENT.exec(namespace)?.[1]?.split(':', 1)[0] ?? '';
}
