import type { Connection } from 'ngx-sortie';
import { AgUiConnection } from './connection';
import type { AgUiOptions } from './options';
import { Archive } from './storage/archive';
import { Shelf } from './storage/shelf';
import { Endpoint } from './wire/endpoint';

/** The lazily loaded part of the transport. */
export class Client {
  readonly archive: Archive;

  private readonly endpoint: Endpoint;

  constructor(private readonly options: AgUiOptions) {
    const { storage, storageKey = options.url } = options;
    this.archive = new Archive(new Shelf(`ngx-sortie:${encodeURIComponent(storageKey)}/`, storage));
    this.endpoint = new Endpoint(options);
  }

  connect(threadId: string | null): Connection {
    return new AgUiConnection(threadId, this.archive, this.endpoint, this.options);
  }
}
