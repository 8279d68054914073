import {
  ChangeDetectionStrategy,
  Component,
  effect,
  inject,
  input,
  signal,
  untracked,
} from '@angular/core';
import type { Agent, AgentStatus, Interrupt, Message, Subagent } from 'ngx-sortie';
import { isAutomatic } from '../interrupt/is-automatic';
import { CHAT_STRINGS } from '../strings/strings';

const LONGEST_ANSWER = 2000;
const MOST_KEPT = 4;

/** Markdown's marks and link targets are noise when read aloud. */
function spoken(markdown: string): string {
  return markdown
    .slice(0, LONGEST_ANSWER)
    .replace(/\]\([^)]*\)|[*`#|[]+|-{3,}/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Tells screen readers of dispatches, of what needs an answer, and of finished answers. */
@Component({
  selector: 'chat-announcer',
  template: '@for (line of lines(); track line) {<p>{{ line.text }}</p>}',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'sortie-hidden', 'aria-live': 'polite' },
})
export class Announcer {
  readonly agent = input.required<Agent>();

  private readonly strings = inject(CHAT_STRINGS);
  private readonly told = new WeakSet<Subagent | Interrupt>();

  protected readonly lines = signal<readonly { text: string }[]>([]);

  constructor() {
    effect(() => {
      const subagents = [...this.agent().subagents().values()];
      untracked(() => this.tellDispatches(subagents));
    });
    effect(() => {
      for (const each of this.untold(this.agent().interrupts())) {
        if (each.isAnswered() || isAutomatic(each)) continue;
        if (each.kind === 'approval') this.say(`${this.strings.approvalNeeded}: ${each.name}`);
        else this.say(this.strings.answerNeeded);
      }
    });
    let before: { status?: AgentStatus; last?: Message } = {};
    effect(() => {
      const status = this.agent().status();
      const messages = this.agent().messages();
      const last = messages.at(-1);
      // A queued message starts its run at once, so the agent is never seen idle between the two.
      const isFollowed = last?.role === 'user' && messages.at(-2) === before.last;
      if (before.status === 'running' && (status === 'idle' || isFollowed)) {
        untracked(() => this.tellAnswer(isFollowed ? before.last : last));
      }
      before = { status, last };
    });
  }

  private tellDispatches(subagents: readonly Subagent[]): void {
    const started = this.untold(subagents).filter((each) => each.status() === 'running');
    if (started.length) this.say(this.strings.announceDispatches(started.map(({ name }) => name)));
  }

  private tellAnswer(last: Message | undefined): void {
    if (last?.status() === 'stopped') this.say(this.strings.stopped);
    else if (last?.role === 'assistant' && last.text()) this.say(spoken(last.text()));
  }

  private untold<T extends Subagent | Interrupt>(all: readonly T[]): T[] {
    const untold = all.filter((each) => !this.told.has(each));
    for (const each of untold) this.told.add(each);
    return untold;
  }

  private say(text: string): void {
    this.lines.update((lines) => [...lines, { text }].slice(-MOST_KEPT));
  }
}
