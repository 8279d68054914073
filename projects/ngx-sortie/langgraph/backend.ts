import type { Connection, ThreadDirectory } from 'ngx-sortie';
import type { LangGraphConfig } from './config';
import { LangGraphConnection } from './thread/connection';
import { LangGraphThreads } from './thread/thread-directory';
import { Api, explain } from './client/api';
import { RunStream } from './client/run-stream';

/** All that talks to the server. It is loaded lazily, with the SDK. */
export class Backend {
  private readonly api: Api;

  constructor(config: LangGraphConfig, lifetime: AbortSignal) {
    this.api = new Api(config, lifetime);
  }

  connect(threadId: string | null): Connection {
    return new LangGraphConnection(this.api, new RunStream(this.api), threadId);
  }

  async withThreads<T>(job: (threads: ThreadDirectory) => Promise<T>): Promise<T> {
    try {
      return await job(new LangGraphThreads(this.api));
    } catch (error) {
      throw explain(error);
    }
  }
}
