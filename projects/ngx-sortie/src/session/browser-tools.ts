import type { BrowserTool } from '../model/agent';
import type { BrowserToolCall, Interrupt } from '../model/interrupt';
import { toAgentError } from '../transport/errors';
import type { BrowserToolDeclaration } from '../transport/transport';
import type { OtherTabs } from './other-tabs';

/** Runs the app's tools when a run asks for them, each call once and in one tab. */
export class BrowserTools {
  readonly declarations: readonly BrowserToolDeclaration[];

  /** The calls that this tab has run or waits to run. Aborting one gives up the claim to it. */
  private readonly claims = new Map<Interrupt, AbortController>();

  constructor(
    private readonly tools: readonly BrowserTool[],
    private readonly tabs: OtherTabs,
  ) {
    this.declarations = tools.map(({ name, description, parameters }) => ({
      name,
      description,
      parameters,
    }));
  }

  find(name: string): BrowserTool | undefined {
    return this.tools.find((tool) => tool.name === name);
  }

  /** Runs the calls among these that are new, and forgets those that are no longer among them. */
  run(interrupts: readonly Interrupt[], mayStart = true): void {
    for (const [call, claim] of this.claims) {
      if (interrupts.includes(call)) continue;
      claim.abort();
      this.claims.delete(call);
    }
    for (const call of mayStart ? interrupts : []) {
      if (call.kind !== 'tool' || !call.isAutomatic || this.claims.has(call)) continue;
      const claim = new AbortController();
      this.claims.set(call, claim);
      void this.execute(call, claim.signal);
    }
  }

  private async execute(call: BrowserToolCall, signal: AbortSignal): Promise<void> {
    const release = await this.tabs.claimCall(call.id, signal);
    if (signal.aborted) return release?.();
    if (!release) return void this.claims.delete(call);
    // The claim lasts until the call is no longer pending, so that no other tab runs it meanwhile.
    signal.addEventListener('abort', release);
    if (call.isAnswered()) return;
    try {
      // The result is kept until it is sent, so that a reload or a retry does not run the tool again.
      const kept = call.draft() as { result: unknown } | undefined;
      const { result } = kept ?? { result: await this.find(call.name)?.execute?.(call.args) };
      call.saveDraft({ result });
      call.answer(result ?? null);
    } catch (error) {
      call.fail(toAgentError(error).message);
    }
  }
}
