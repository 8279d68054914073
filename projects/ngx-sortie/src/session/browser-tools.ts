import type { BrowserTool } from '../model/agent';
import type { Interrupt } from '../model/interrupt';
import { toAgentError } from '../transport/errors';
import type { BrowserToolDeclaration } from '../transport/transport';

/** Runs the app's tools when a run asks for them, each call once. */
export class BrowserTools {
  readonly declarations: readonly BrowserToolDeclaration[];

  private readonly started = new WeakSet<Interrupt>();

  constructor(private readonly tools: readonly BrowserTool[]) {
    this.declarations = tools.map(({ name, description, parameters }) => ({
      name,
      description,
      parameters,
    }));
  }

  find(name: string): BrowserTool | undefined {
    return this.tools.find((tool) => tool.name === name);
  }

  run(interrupts: readonly Interrupt[]): void {
    for (const call of interrupts) {
      const tool = this.find(call.name);
      if (call.kind !== 'tool' || !tool?.execute || this.started.has(call)) continue;
      this.started.add(call);
      Promise.resolve()
        .then(() => tool.execute?.(call.args))
        .then(
          (result) => call.answer(result ?? null),
          (error: unknown) => call.fail(toAgentError(error).message),
        );
    }
  }
}
