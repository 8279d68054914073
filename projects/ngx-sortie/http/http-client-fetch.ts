import {
  HttpClient,
  HttpErrorResponse,
  HttpEventType,
  type HttpDownloadProgressEvent,
  type HttpResponseBase,
} from '@angular/common/http';
import { inject } from '@angular/core';

/**
 * Returns a `fetch` that goes through Angular's `HttpClient`, so that interceptors apply. It
 * streams, and carries text only. Call it in an injection context, or pass the client.
 */
export function httpClientFetch(client: HttpClient = inject(HttpClient)): typeof fetch {
  return (url, { method = 'GET', headers, body, signal } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const text = new GrowingText(() => subscription.unsubscribe());
      const fail = (error: unknown): void => {
        reject(error);
        text.fail(error);
      };
      let hasAnswered = false;
      const answer = (response: HttpResponseBase): void => {
        hasAnswered = true;
        resolve(toResponse(response, text.stream));
      };

      const subscription = client
        .request(method, String(url), {
          body,
          headers: Object.fromEntries(new Headers(headers)),
          observe: 'events',
          responseType: 'text',
          reportProgress: true,
        })
        .subscribe({
          next: (event) => {
            // An interceptor may repeat a request that failed, so a failure counts only at the end.
            if (event.type === HttpEventType.ResponseHeader && event.ok) answer(event);
            if (event.type === HttpEventType.DownloadProgress && hasAnswered) {
              const progress: HttpDownloadProgressEvent = event;
              text.growTo(progress.partialText ?? '');
            }
            if (event.type !== HttpEventType.Response) return;
            if (!hasAnswered) answer(event);
            text.end(event.body ?? '');
          },
          error: (error: unknown) => {
            const isAnswer = error instanceof HttpErrorResponse && error.status >= 300;
            if (!isAnswer || hasAnswered) return fail(error);
            answer(error);
            text.end(typeof error.error === 'string' ? error.error : '');
          },
          complete: () => fail(new Error('An interceptor ended the request with no response')),
        });

      const abort = (): void => {
        subscription.unsubscribe();
        fail(signal?.reason);
      };
      signal?.addEventListener('abort', abort);
      subscription.add(() => signal?.removeEventListener('abort', abort));
    });
}

function toResponse({ status, headers }: HttpResponseBase, body: ReadableStream): Response {
  return new Response([204, 205, 304].includes(status) ? null : body, {
    status,
    headers: headers.keys().map((name): [string, string] => [name, headers.get(name) ?? '']),
  });
}

/** Turns a text that is reported whole each time it grows into a stream of its new bytes. */
class GrowingText {
  readonly stream: ReadableStream<Uint8Array>;

  private readonly encoder = new TextEncoder();
  /** Unset once the stream has ended. */
  private controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  private length = 0;

  constructor(onCancel: () => void) {
    this.stream = new ReadableStream({
      start: (controller) => void (this.controller = controller),
      cancel: () => {
        this.controller = undefined;
        onCancel();
      },
    });
  }

  growTo(text: string): void {
    if (text.length <= this.length) return;
    this.controller?.enqueue(this.encoder.encode(text.slice(this.length)));
    this.length = text.length;
  }

  end(text: string): void {
    this.growTo(text);
    this.controller?.close();
    this.controller = undefined;
  }

  fail(error: unknown): void {
    this.controller?.error(error);
    this.controller = undefined;
  }
}
