import type { Connection } from 'ngx-sortie';
import { AgUiConnection } from './connection';
import type { AgUiOptions } from './options';
import { Archive } from './storage/archive';
import { Shelf } from './storage/shelf';

/** The lazily loaded part of the transport. */
export class Client {
  readonly archive: Archive;

  constructor(private readonly options: AgUiOptions) {
    const { storage, storageKey = options.url } = options;
    this.archive = new Archive(new Shelf(`ngx-sortie:${encodeURIComponent(storageKey)}/`, storage));
  }

  connect(threadId: string | null): Connection {
    return new AgUiConnection(threadId, this.archive, this.options);
  }
}
