export { AgentHttp, type HttpOptions, type HttpRequest } from './agent-http';
export { Backoff, sleep, type ReconnectOptions } from './backoff';
export { abortableEvents, type EventSink } from './abortable-events';
export { isRefusal, SilenceError } from './errors';
export { EventStream, type ServerSentEvent } from './event-stream';
export { httpClientFetch } from './http-client-fetch';
export type { StreamPriority } from './stream-limit';
