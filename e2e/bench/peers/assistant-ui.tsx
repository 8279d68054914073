// assistant-ui's LangGraph runtime, with deferred markdown and no typing effect. As its guide
// advises, the browser skips messages that are off screen, and a long thread is virtualised.
import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  InMemoryThreadListAdapter,
  MessagePrimitive,
  ThreadPrimitive,
  useAuiState,
} from '@assistant-ui/react';
import { useLangGraphRuntime, type LangChainMessage } from '@assistant-ui/react-langgraph';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import { Client } from '@langchain/langgraph-sdk';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import remarkGfm from 'remark-gfm';
import { API_URL, ASSISTANT_ID, threadInAddress } from '../apps/address';

const client = new Client<{ messages: LangChainMessage[] }>({ apiUrl: API_URL, apiKey: null });
const LONG_THREAD = 200;
const plugins = [remarkGfm];

const parts = {
  Text: memo(() => <MarkdownTextPrimitive remarkPlugins={plugins} smooth={false} defer />),
};

const messages = {
  UserMessage: () => (
    <MessagePrimitive.Root className="message">
      <MessagePrimitive.Parts />
    </MessagePrimitive.Root>
  ),
  AssistantMessage: () => (
    <MessagePrimitive.Root className="message">
      <MessagePrimitive.Parts components={parts} />
    </MessagePrimitive.Root>
  ),
};

function VirtualMessages({ count }: { count: number }) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => 200,
    initialOffset: count * 200,
    overscan: 4,
  });
  useEffect(() => {
    const element = scroller.current!;
    const follower = new ResizeObserver(() => element.scrollTo({ top: element.scrollHeight }));
    follower.observe(element.firstElementChild!);
    element.onwheel = () => follower.disconnect();
    return () => follower.disconnect();
  }, []);

  const items = virtualizer.getVirtualItems();
  const paddingTop = items[0]?.start;
  const paddingBottom = virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0);
  return (
    <div ref={scroller} role="log" tabIndex={0} className="viewport-of-page">
      <div className="thread">
        <div style={{ paddingTop, paddingBottom }}>
          {items.map(({ key, index }) => (
            <div key={key} data-index={index} ref={virtualizer.measureElement} className="virtual">
              <ThreadPrimitive.MessageByIndex index={index} components={messages} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

const Thread = memo(() => {
  const count = useAuiState(({ thread }) => thread.messages.length);
  return (
    <>
      {count > LONG_THREAD ? (
        <VirtualMessages count={count} />
      ) : (
        <ThreadPrimitive.Viewport className="viewport-of-page skips">
          <div className="thread">
            <ThreadPrimitive.Messages components={messages} />
          </div>
        </ThreadPrimitive.Viewport>
      )}
      <ComposerPrimitive.Root>
        <ComposerPrimitive.Input aria-label="Message" />
      </ComposerPrimitive.Root>
    </>
  );
});

const options: Parameters<typeof useLangGraphRuntime>[0] = {
  threadId: threadInAddress(),
  unstable_threadListAdapter: Object.assign(new InMemoryThreadListAdapter(), {
    fetch: async (id: string) => ({ status: 'regular' as const, remoteId: id, externalId: id }),
  }),
  load: async (id) => ({ messages: (await client.threads.getState(id)).values.messages }),
  stream: (messages) =>
    client.runs.stream(threadInAddress(), ASSISTANT_ID, {
      input: { messages },
      streamMode: ['messages-tuple', 'updates'],
      streamSubgraphs: true,
    }),
};

function App() {
  const runtime = useLangGraphRuntime(options);
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <Thread />
    </AssistantRuntimeProvider>
  );
}

createRoot(document.querySelector('bench-root')!).render(<App />);
