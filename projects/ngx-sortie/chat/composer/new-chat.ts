import { Injectable } from '@angular/core';
import type { Agent } from 'ngx-sortie';
import { Subject } from 'rxjs';

/** Tells an agent's composer, wherever it is in the page, that the user asked for a new chat. */
@Injectable({ providedIn: 'root' })
export class NewChat {
  /** Emits the agent. A thread that the app closes by itself is left out, and moves no focus. */
  readonly started = new Subject<Agent>();

  /** Opens a new chat, ready to be typed in. */
  start(agent: Agent): void {
    agent.switchThread(null);
    this.started.next(agent);
  }
}
