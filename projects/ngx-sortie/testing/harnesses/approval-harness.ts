import { ComponentHarness, HarnessPredicate, type BaseHarnessFilters } from '@angular/cdk/testing';
import type { Decision } from 'ngx-sortie';

/** Which approvals to find. */
export interface ApprovalHarnessFilters extends BaseHarnessFilters {
  /** The tool's name. */
  name?: string | RegExp;
  /** Text that the form shows, such as an argument. */
  text?: string | RegExp;
}

/** The default form for a tool call that needs approval. */
export class ApprovalHarness extends ComponentHarness {
  static readonly hostSelector = 'chat-interrupt[data-kind="approval"]';

  static with(filters: ApprovalHarnessFilters = {}): HarnessPredicate<ApprovalHarness> {
    return new HarnessPredicate(ApprovalHarness, filters)
      .addOption('name', filters.name, (harness, name) =>
        HarnessPredicate.stringMatches(harness.getName(), name),
      )
      .addOption('text', filters.text, (harness, text) =>
        HarnessPredicate.stringMatches(harness.getText(), text),
      );
  }

  /** The tool's name. */
  async getName(): Promise<string | null> {
    return (await this.host()).getAttribute('data-name');
  }

  /** All that the form shows. */
  async getText(): Promise<string> {
    return (await this.host()).text();
  }

  /** Whether its answer is held, waiting for others. */
  async isAnswered(): Promise<boolean> {
    return (await this.host()).hasClass('answered');
  }

  /** Takes back an answer that is held. */
  async undo(): Promise<void> {
    await (await this.locatorFor('chat-given-answer button')()).click();
  }

  /** Runs the tool as asked. */
  approve(): Promise<void> {
    return this.choose('approve');
  }

  /** Refuses the call. */
  async reject(reason = ''): Promise<void> {
    await this.choose('reject');
    await this.submit(() => reason);
  }

  /** Answers in the tool's place. */
  async respond(message: string): Promise<void> {
    await this.choose('respond');
    await this.submit(() => message);
  }

  /** Types over the fields with these labels, and approves. */
  async edit(fields: Readonly<Record<string, string>>): Promise<void> {
    await this.choose('edit');
    const labels = await this.labels();
    const unknown = Object.keys(fields).find((label) => !labels.includes(label));
    if (unknown) throw new Error(`There is no field "${unknown}", only ${labels.join(', ')}.`);
    await this.submit((label) => fields[label]);
  }

  private async choose(decision: Decision): Promise<void> {
    await (await this.locatorFor(`button[data-decision="${decision}"]`)()).click();
  }

  private async labels(): Promise<(string | null)[]> {
    const fields = await this.locatorForAll('[data-field]')();
    return Promise.all(fields.map((field) => field.getAttribute('data-field')));
  }

  private async submit(textFor: (label: string) => string | undefined): Promise<void> {
    for (const [index, label] of (await this.labels()).entries()) {
      const text = textFor(label ?? '');
      if (text !== undefined) await this.fill(`[data-field]:nth-child(${index + 1})`, text);
    }
    await (await this.locatorFor('button[type="submit"]')()).click();
  }

  /** A choice is given as its value: `true`, `false`, or one of those that the schema lists. */
  private async fill(field: string, text: string): Promise<void> {
    const control = await this.locatorFor(
      `${field} input`,
      `${field} textarea`,
      `${field} select`,
    )();
    if (await control.matchesSelector('[type="radio"]')) {
      return (await this.locatorFor(`${field} [value="${text}"]`)()).click();
    }
    if (await control.matchesSelector('select')) {
      const options = await this.locatorForAll(`${field} option`)();
      const labels = await Promise.all(options.map((option) => option.text()));
      return control.selectOptions(labels.indexOf(text));
    }
    await control.setInputValue(text);
    await control.dispatchEvent('input');
  }
}
