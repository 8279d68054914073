import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base } from '../support/test.js';

export interface Fault {
  /** Matched against `METHOD /path`. */
  on: RegExp;
  /** How many requests it hits. Default 1. */
  times?: number;
  /** Answers with this status. With `forwards`, the server still gets the request. */
  status?: number;
  forwards?: boolean;
  /** Holds the request back until this resolves. */
  until?: Promise<unknown>;
  /** What happens to the stream once `after` bytes have passed. */
  stream?: 'cut' | 'stall' | 'half-close' | 'garble';
  after?: number;
}

export const CREATE = /^POST .*\/runs(\/stream)?$/;
export const STREAM = /\/stream$/;

/** Stands between the page and the graph server, and breaks the requests that it is told to. */
export class FaultProxy {
  faults: Fault[] = [];
  readonly log: { line: string; authorization?: string; bytes: number }[] = [];
  hits = 0;
  open = 0;
  url = '';

  private readonly server = createServer((from, to) => void this.handle(from, to));

  constructor(private readonly target: string) {}

  async start(port = 0): Promise<void> {
    await once(this.server.listen(port, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async handle(from: IncomingMessage, to: ServerResponse): Promise<void> {
    for (const name of ['Allow-Origin', 'Allow-Methods', 'Expose-Headers']) {
      to.setHeader(`Access-Control-${name}`, '*');
    }
    to.setHeader('Access-Control-Allow-Headers', '*, authorization');
    if (from.method === 'OPTIONS') return void to.end();

    const entry = {
      line: `${from.method} ${from.url!.split('?')[0]}`,
      authorization: from.headers.authorization,
      bytes: 0,
    };
    this.log.push(entry);
    this.open++;
    to.on('close', () => this.open--);

    const fault = this.faults.find(({ on, times = 1 }) => times > 0 && on.test(entry.line));
    if (fault) fault.times = (fault.times ?? 1) - 1;
    const refuse = () => {
      this.hits++;
      to.writeHead(fault!.status!).end('{"detail":"Said the proxy."}');
    };
    await fault?.until;
    if (fault?.status && !fault.forwards) return refuse();

    const { origin, ...headers } = from.headers;
    const upstream = request(this.target + from.url, { method: from.method, headers }, (answer) => {
      if (fault?.status) return refuse();
      to.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      let breaks = fault?.stream;
      answer.on('end', () => to.end()).on('error', () => to.destroy());
      answer.on('data', (chunk: Buffer) => {
        entry.bytes += chunk.length;
        if (!breaks || entry.bytes < (fault!.after ?? 0)) return void to.write(chunk);
        const kind = breaks;
        if (kind === 'garble' && !/\n\r?\n$/.test(chunk.toString())) return void to.write(chunk);
        breaks = undefined;
        this.hits++;
        if (kind === 'garble') return void to.write(`${chunk}event: messages\ndata: [{"broken\n\n`);
        answer.removeAllListeners('data').removeAllListeners('end');
        to.write(chunk.subarray(0, chunk.length / 2), () => {
          if (kind === 'cut') to.destroy();
          if (kind === 'half-close') to.end();
        });
      });
    });
    upstream.on('error', () => to.destroy());
    to.on('close', () => upstream.destroy());
    from.pipe(upstream);
  }
}

export const test = base.extend<{ gateway: FaultProxy }>({
  gateway: async ({ servers }, use) => {
    const gateway = new FaultProxy(servers.graph);
    await gateway.start();
    await use(gateway);
    gateway.stop();
  },
});
