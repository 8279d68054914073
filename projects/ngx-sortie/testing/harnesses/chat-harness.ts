import { HarnessPredicate, type BaseHarnessFilters } from '@angular/cdk/testing';
import type { AgentStatus } from 'ngx-sortie';
import { TranscriptHarness } from './card-harness';
import { ComposerHarness } from './composer-harness';

const ROOT_MESSAGES = 'chat-message:not(chat-subagent *)';
const NOT_TEXT = 'chat-subagent, chat-tool-calls, chat-tool-call, chat-aside, chat-turn-actions';

/** Which chats to find. */
export interface ChatHarnessFilters extends BaseHarnessFilters {
  status?: AgentStatus;
}

/** A whole `<chat>`. */
export class ChatHarness extends TranscriptHarness {
  static readonly hostSelector = 'chat';

  static with(filters: ChatHarnessFilters = {}): HarnessPredicate<ChatHarness> {
    return new HarnessPredicate(ChatHarness, filters).addOption(
      'status',
      filters.status,
      (harness, status) => HarnessPredicate.stringMatches(harness.getStatus(), status),
    );
  }

  /** The agent's status. */
  async getStatus(): Promise<AgentStatus> {
    return (await (await this.host()).getAttribute('data-status')) as AgentStatus;
  }

  /** The box in which the user writes. */
  getComposer(): Promise<ComposerHarness> {
    return this.getHarness(ComposerHarness);
  }

  /** Writes a message and sends it. */
  async send(text: string): Promise<void> {
    await (await this.getComposer()).send(text);
  }

  /** The text of each drawn message that has any, without cards, tool calls or reasoning. */
  async getMessages(): Promise<string[]> {
    const messages = await this.locatorForAll(ROOT_MESSAGES)();
    const texts = await Promise.all(messages.map((each) => each.text({ exclude: NOT_TEXT })));
    return texts.filter(Boolean);
  }

  /** The run's error as shown, or `null`. */
  async getError(): Promise<string | null> {
    const error = await this.locatorForOptional('chat-run-state chat-error')();
    return error?.text({ exclude: 'button' }) ?? null;
  }

  /** Presses the button beside the run's error. */
  async retry(): Promise<void> {
    await (await this.locatorFor('chat-run-state chat-error button')()).click();
  }
}
