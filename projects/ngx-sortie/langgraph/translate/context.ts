import type { AgentEvent } from 'ngx-sortie';
import { messagesKeyOf, type GraphOptions } from '../config';
import { DispatchTools } from './dispatch-tools';
import type { Need, Output } from './io';
import { Notes } from './notes';

/** What every part of a translator shares: the options, the notes, and the output so far. */
export class Context {
  readonly tools: DispatchTools;
  readonly subagentNodes: ReadonlySet<string>;
  readonly transcriptNodes: ReadonlySet<string> | undefined;
  readonly messagesKey: string;
  readonly notes = new Notes((key, value) => this.need({ type: 'note', key, value }));

  private output: Output = { events: [], needs: [] };

  constructor(options: GraphOptions) {
    this.tools = new DispatchTools(options);
    this.subagentNodes = new Set(options.subagentNodes);
    this.transcriptNodes = options.transcriptNodes && new Set(options.transcriptNodes);
    this.messagesKey = messagesKeyOf(options);
  }

  emit(event: AgentEvent): void {
    this.output.events.push(event);
  }

  need(need: Need): void {
    this.output.needs.push(need);
  }

  /** The output since the last call. */
  take(): Output {
    const { output } = this;
    this.output = { events: [], needs: [] };
    return output;
  }
}
