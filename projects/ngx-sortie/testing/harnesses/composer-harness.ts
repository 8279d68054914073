import { ComponentHarness, HarnessPredicate, type BaseHarnessFilters } from '@angular/cdk/testing';

/** Which composers to find. */
export interface ComposerHarnessFilters extends BaseHarnessFilters {
  /** The text in its box. */
  value?: string | RegExp;
}

/** The box in which the user writes. */
export class ComposerHarness extends ComponentHarness {
  static readonly hostSelector = 'chat-composer';

  private readonly field = this.locatorFor('textarea');
  private readonly sendSelector = 'button[chatButton="send"][aria-disabled="false"]';
  private readonly stopSelector = 'button[chatButton="stop"]';

  static with(filters: ComposerHarnessFilters = {}): HarnessPredicate<ComposerHarness> {
    return new HarnessPredicate(ComposerHarness, filters).addOption(
      'value',
      filters.value,
      (harness, value) => HarnessPredicate.stringMatches(harness.getValue(), value),
    );
  }

  /** The text in the box. */
  async getValue(): Promise<string> {
    return (await this.field()).getProperty<string>('value');
  }

  /** Replaces the text in the box. */
  async setValue(text: string): Promise<void> {
    const field = await this.field();
    await field.setInputValue(text);
    await field.dispatchEvent('input');
  }

  /** Whether there is something to send. */
  async canSend(): Promise<boolean> {
    return (await this.locatorForOptional(this.sendSelector)()) !== null;
  }

  /** Sends this text, or what is in the box. During a run, that queues it. */
  async send(text?: string): Promise<void> {
    if (text !== undefined) await this.setValue(text);
    await (await this.locatorFor(this.sendSelector)()).click();
  }

  /** Whether the stop button is shown. */
  async canStop(): Promise<boolean> {
    return (await this.locatorForOptional(this.stopSelector)()) !== null;
  }

  /** Stops the run. */
  async stop(): Promise<void> {
    await (await this.locatorFor(this.stopSelector)()).click();
  }
}
