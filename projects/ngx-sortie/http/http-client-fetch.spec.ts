/** @jest-environment node */
import {
  provideHttpClient,
  withFetch,
  withInterceptors,
  type HttpInterceptorFn,
} from '@angular/common/http';
import { DOCUMENT, RendererFactory2 } from '@angular/core';
import { TestBed, TestComponentRenderer } from '@angular/core/testing';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { AgentHttp, httpClientFetch } from 'ngx-sortie/http';
import { catchError } from 'rxjs';

let open: ServerResponse;
let url: string;
const server = createServer((request, response) => {
  if (request.headers.authorization !== 'good') return void response.writeHead(403).end('No.');
  if (request.method === 'DELETE') return void response.writeHead(204).end();
  open = response.writeHead(200, { 'content-type': 'text/event-stream', 'x-run': '7' });
  open.write('data: één\n\n');
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${(server.address() as any).port}/`;
});
afterAll(() => void server.close().closeAllConnections());

const signs: HttpInterceptorFn = (request, next) =>
  next(request.clone({ setHeaders: { authorization: 'good' } }));

function through(...interceptors: HttpInterceptorFn[]) {
  TestBed.configureTestingModule({
    providers: [
      TestComponentRenderer,
      { provide: RendererFactory2, useValue: null },
      { provide: DOCUMENT, useValue: { location: new URL(url) } },
      provideHttpClient(withFetch(), withInterceptors(interceptors)),
    ],
  });
  return new AgentHttp({ fetch: TestBed.runInInjectionContext(httpClientFetch) });
}

describe('httpClientFetch', () => {
  it('runs interceptors, and streams', async () => {
    const stream = await through(signs).events(url, { json: {} });
    expect([stream.headers.get('x-run'), await stream.read()]).toMatchObject([
      '7',
      [{ data: 'één' }],
    ]);
    open.end('data: twee\n\n');
    expect([await stream.read(), await stream.read()]).toMatchObject([[{ data: 'twee' }], []]);
  });

  it('gives a refusal as a response', () =>
    expect(through().text(url)).rejects.toThrow('(HTTP 403). No.'));

  it('lets an interceptor repeat a refused request', async () => {
    const repeats: HttpInterceptorFn = (request, next) =>
      next(request).pipe(catchError(() => signs(request, next)));
    expect(await through(repeats).text(url, { method: 'DELETE' })).toBe('');
  });

  it('ends the request when the stream is closed', async () => {
    const stream = await through(signs).events(url);
    stream.close();
    await once(open, 'close');
    expect(open.writableFinished).toBe(false);
  });

  it('fails the stream when the connection is cut', async () => {
    const stream = await through(signs).events(url);
    await stream.read();
    open.destroy();
    await expect(stream.read()).rejects.toMatchObject({ code: 'network' });
  });
});
