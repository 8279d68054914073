import type { Answer } from 'ngx-sortie';
import type { Api } from '../client/api';
import { cancelRun, dropInterrupts } from '../client/cancel';
import { RunStream } from '../client/run-stream';
import { isActive } from '../client/wire';
import type { Card } from '../translate/card';
import type { InterruptBook } from '../translate/interrupt-book';
import type { Translation } from '../translate/translation';
import { History } from './history';

/** Commands for a background subagent, which go to its own thread. */
export class BackgroundTask {
  private readonly history: History;
  private readonly interrupts: InterruptBook;

  constructor(
    private readonly card: Card,
    private readonly api: Api,
    translation: Translation,
  ) {
    this.history = new History(api, card.threadId ?? '', api.lifetime);
    this.interrupts = translation.interruptsOf(card.scope);
  }

  async resume(answers: Readonly<Record<string, Answer>>): Promise<void> {
    const { card, history, interrupts } = this;
    const resume = interrupts.toResume(answers);
    const run = await history.latestRun();
    // An earlier try may have got through.
    if (!isActive(run)) {
      const start = { assistantId: run?.assistant_id, resume, metadata: {}, isLong: false };
      await new RunStream(this.api).create(history.threadId, start);
    }
    interrupts.keep((id) => !(id in resume));
    // The store follows a background subagent whenever it starts to run.
    card.update({ status: 'running' });
  }

  async stop(): Promise<void> {
    const { api, history, interrupts } = this;
    const wasWaiting = !interrupts.isEmpty;
    interrupts.keep(() => false);
    const run = await history.latestRun();
    if (run && isActive(run)) await cancelRun(api, history.threadId, run.run_id);
    if (wasWaiting) await dropInterrupts(api, history.threadId);
  }
}
