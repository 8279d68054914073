import { pathOf, type AppName } from './build.js';

export interface PageKind {
  readonly title: string;
  readonly app: AppName;
  readonly way?: string;
  /** Whether it shows markdown as its source. */
  readonly isPlain?: boolean;
}

const pages = {
  chat: { title: '`<chat>`', app: 'chat' },
  'use-stream': { title: '`useStream`, Streamdown', app: 'use-stream' },
  'assistant-ui': { title: 'assistant-ui', app: 'assistant-ui' },
  'ngx-markdown': { title: 'SDK client, ngx-markdown', app: 'ngx-markdown' },
  control: { title: 'Plain text (control)', app: 'control', isPlain: true },
  signals: { title: 'Bare signals, plain text', app: 'ways', way: 'signals', isPlain: true },
  subagents: { title: '`<chat-subagents>`', app: 'ways', way: 'subagents' },
  markdown: { title: '`<sortie-markdown>` alone', app: 'ways', way: 'markdown' },
  'ag-ui': { title: '`<chat>` on AG-UI', app: 'ways', way: 'ag-ui' },
} satisfies Record<string, PageKind>;

export type PageName = keyof typeof pages;

export const PAGES: Record<PageName, PageKind> = pages;
export const PEERS: readonly PageName[] = ['use-stream', 'assistant-ui', 'ngx-markdown'];

/** Where a page shows a thread. */
export function addressOf(origin: string, name: PageName, threadId: string, api?: string): string {
  const { app, way } = PAGES[name];
  const query = new URLSearchParams({ ...(way && { way }), ...(api && { api }) });
  return `${origin}${pathOf(app)}?${query}#${threadId}`;
}
