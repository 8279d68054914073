import { nodeOf, parentOf } from '../wire/namespace';

/**
 * Works out when tasks end. An update names only its node, and a node can run several tasks at
 * once, so its tasks are known to have ended when it has sent as many updates as it has tasks.
 */
export class RunningTasks {
  private readonly byNode = new Map<string, { readonly tasks: Set<string>; updates: number }>();

  start(task: string): void {
    const key = keyOf(parentOf(task), nodeOf(task));
    const node = this.byNode.get(key) ?? { tasks: new Set(), updates: 0 };
    node.tasks.add(task);
    this.byNode.set(key, node);
  }

  /** The tasks of a node that may still be running. */
  of(namespace: string, node: string): string[] {
    return [...(this.byNode.get(keyOf(namespace, node))?.tasks ?? [])];
  }

  /** Counts a node's update. Returns its tasks if all have now ended. */
  end(namespace: string, name: string): string[] {
    const node = this.byNode.get(keyOf(namespace, name));
    if (!node || ++node.updates < node.tasks.size) return [];
    this.byNode.delete(keyOf(namespace, name));
    return [...node.tasks];
  }

  clear(): void {
    this.byNode.clear();
  }
}

function keyOf(namespace: string, node: string): string {
  return `${namespace}|${node}`;
}
