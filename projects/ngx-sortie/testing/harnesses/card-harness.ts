import {
  ContentContainerComponentHarness,
  HarnessPredicate,
  type BaseHarnessFilters,
} from '@angular/cdk/testing';
import type { WorkStatus } from 'ngx-sortie';
import { ApprovalHarness, type ApprovalHarnessFilters } from './approval-harness';

/** Which cards to find. */
export interface CardHarnessFilters extends BaseHarnessFilters {
  /** The subagent's name. */
  name?: string | RegExp;
  /** The brief in its header. */
  brief?: string | RegExp;
  status?: WorkStatus;
}

/** What the chat and a card both hold. */
export abstract class TranscriptHarness extends ContentContainerComponentHarness {
  /** The cards inside it, at any depth. A folded card draws none of its own. */
  getCards(filters: CardHarnessFilters = {}): Promise<CardHarness[]> {
    return this.getAllHarnesses(CardHarness.with(filters));
  }

  /** The first card that matches. Throws if none does. */
  getCard(filters: CardHarnessFilters = {}): Promise<CardHarness> {
    return this.getHarness(CardHarness.with(filters));
  }

  /** The approvals inside it, at any depth. */
  getApprovals(filters: ApprovalHarnessFilters = {}): Promise<ApprovalHarness[]> {
    return this.getAllHarnesses(ApprovalHarness.with(filters));
  }

  /** The first approval that matches. Throws if none does. */
  getApproval(filters: ApprovalHarnessFilters = {}): Promise<ApprovalHarness> {
    return this.getHarness(ApprovalHarness.with(filters));
  }
}

/** The card of one subagent. */
export class CardHarness extends TranscriptHarness {
  static readonly hostSelector = 'chat-subagent';

  // Its own header comes before those of nested cards.
  private readonly toggle = this.locatorFor('.head [aria-expanded]');

  static with(filters: CardHarnessFilters = {}): HarnessPredicate<CardHarness> {
    return new HarnessPredicate(CardHarness, filters)
      .addOption('name', filters.name, (harness, name) =>
        HarnessPredicate.stringMatches(harness.getName(), name),
      )
      .addOption('brief', filters.brief, (harness, brief) =>
        HarnessPredicate.stringMatches(harness.getBrief(), brief),
      )
      .addOption('status', filters.status, (harness, status) =>
        HarnessPredicate.stringMatches(harness.getStatus(), status),
      );
  }

  /** The subagent's name. */
  async getName(): Promise<string | null> {
    return (await this.host()).getAttribute('data-name');
  }

  /** The subagent's status. */
  async getStatus(): Promise<WorkStatus> {
    return (await (await this.host()).getAttribute('data-status')) as WorkStatus;
  }

  /** The brief in its header. */
  async getBrief(): Promise<string> {
    return (await this.locatorFor('.head .brief')()).text();
  }

  /** What it shows below its header, without nested cards. Empty while it is folded. */
  async getText(): Promise<string> {
    const body = await this.locatorForOptional('.inside')();
    return body?.text({ exclude: 'chat-subagent' }) ?? '';
  }

  /** Whether it shows more than its header. */
  async isOpen(): Promise<boolean> {
    return (await (await this.toggle()).getAttribute('aria-expanded')) === 'true';
  }

  /** Opens it, unless it is open. */
  async open(): Promise<void> {
    if (!(await this.isOpen())) await (await this.toggle()).click();
  }

  /** Folds it, unless it is folded. */
  async fold(): Promise<void> {
    if (await this.isOpen()) await (await this.toggle()).click();
  }

  /** Presses its stop button. */
  async stop(): Promise<void> {
    await (await this.locatorFor('.head button[chatButton="stop"]')()).click();
  }
}
