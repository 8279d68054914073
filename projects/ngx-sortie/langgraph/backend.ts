import type { Connection, ThreadDirectory } from 'ngx-sortie';
import type { LangGraphConfig } from './config';
import { LangGraphConnection } from './thread/connection';
import { LangGraphThreads } from './thread/thread-directory';
import { Api, explain } from './client/api';
import { RunStream } from './client/run-stream';
import type { Wire } from './client/wire';

/** All that talks to the server. It is loaded lazily, with the SDK. */
export class Backend {
  private readonly api: Api;

  constructor(config: LangGraphConfig, lifetime: AbortSignal) {
    this.api = new Api(config, lifetime);
  }

  async connect(threadId: string | null): Promise<Connection> {
    return new LangGraphConnection(this.api, await this.loadWire(), threadId);
  }

  async withThreads<T>(job: (threads: ThreadDirectory) => Promise<T>): Promise<T> {
    try {
      return await job(new LangGraphThreads(this.api));
    } catch (error) {
      throw explain(error);
    }
  }

  private async loadWire(): Promise<Wire> {
    const { protocol = 'run' } = this.api.config;
    const runStream = new RunStream(this.api);
    if (protocol === 'run') return runStream;
    if (protocol !== 'thread') {
      throw new Error(`provideAgent's protocol must be 'run' or 'thread', not '${protocol}'.`);
    }
    const { ThreadStream } = await import('./thread-stream/thread-stream');
    return new ThreadStream(this.api, runStream);
  }
}
