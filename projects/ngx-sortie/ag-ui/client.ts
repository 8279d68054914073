import type { BrowserStore, Connection, ThreadDirectory } from 'ngx-sortie';
import { fromEvent, takeUntil } from 'rxjs';
import type { AgUiOptions } from './options';
import { Endpoint } from './requests/endpoint';
import { Archive } from './storage/archive';
import { BufferedStore } from './storage/buffered-store';
import { Migration } from './storage/migration';
import { chooseStore } from './storage/thread-store';
import { AgUiConnection } from './thread/connection';
import type { ThreadServices } from './thread/open-thread';
import { stopEverything } from './thread/stop';

/** The lazily loaded part of the transport, for one owner. */
export class Client {
  /** The owner's threads. */
  readonly threads: ThreadDirectory = {
    list: (query) => this.services.archive.list(query),
    rename: (id, title) => this.services.archive.rename(id, title),
    delete: async (id) => {
      await stopEverything(id, this.services);
      await this.services.archive.delete(id);
    },
  };

  private services: ThreadServices;

  constructor(
    private readonly options: AgUiOptions,
    private readonly browser: BrowserStore,
    /** Aborted when the agent is destroyed, or its owner changes. */
    private readonly closed: AbortSignal,
  ) {
    let erased = new AbortController();
    this.services = this.createServices(erased.signal);
    // Runs end and write no more, and what was held in memory is forgotten.
    browser.erased$.pipe(takeUntil(fromEvent(closed, 'abort'))).subscribe(() => {
      erased.abort();
      erased = new AbortController();
      this.services = this.createServices(erased.signal);
    });
  }

  /** Links to a thread, or to one that its first run creates. */
  connect(threadId: string | null): Connection {
    return new AgUiConnection(threadId, this.services);
  }

  private createServices(erased: AbortSignal): ThreadServices {
    const { options, browser } = this;
    const store = new BufferedStore(chooseStore(options.storage, browser), erased);
    const closed = new AbortController();
    for (const cause of [erased, this.closed]) {
      cause.addEventListener('abort', () => closed.abort());
    }
    return {
      options,
      browser,
      endpoint: new Endpoint(options),
      archive: new Archive(store, new Migration(store, options, browser.owner)),
      closed: closed.signal,
    };
  }
}
