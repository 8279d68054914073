// The SDK's React hook, throttled to a frame, with memoised Streamdown rows.
import type { Message } from '@langchain/langgraph-sdk';
import { useStream, type UseStream, type UseStreamOptions } from '@langchain/langgraph-sdk/react';
import { memo } from 'react';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';
import { API_URL, ASSISTANT_ID, threadInAddress } from '../apps/address';

type State = Record<'messages', Message[]>;

const Row = memo(({ text, isStreaming }: { text: string; isStreaming: boolean }) => (
  <Streamdown mode={isStreaming ? 'streaming' : 'static'} controls={false}>
    {text}
  </Streamdown>
));

const restored = new Set<string | undefined>();

function show({ id, type, content }: Message) {
  if (type === 'tool' || typeof content !== 'string') return null;
  if (type === 'human') return <p key={id}>{content}</p>;
  return <Row key={id} text={content} isStreaming={!restored.has(id)} />;
}

const options: UseStreamOptions<State> & { filterSubagentMessages: boolean } = {
  apiUrl: API_URL,
  assistantId: ASSISTANT_ID,
  threadId: threadInAddress(),
  throttle: 16,
  fetchStateHistory: false,
  filterSubagentMessages: true,
};

function App() {
  const stream = useStream<State>(options) as ReturnType<typeof useStream<State>> &
    UseStream<State>;
  if (!stream.isLoading) for (const { id } of stream.messages) restored.add(id);
  // Reading `subagents` is also what makes the hook ask for their events.
  const { subagents } = stream;

  const cardsOf = (message: Message) => {
    if (message.type !== 'ai' || !message.tool_calls?.length) return null;
    return (
      <div key={`${message.id}-cards`} className="cards">
        {message.tool_calls.map(({ id = '', args }) => (
          <div key={id} className="card">
            <b>{args['subagent_type']}</b>
            {subagents.get(id)?.messages.map(show)}
          </div>
        ))}
      </div>
    );
  };
  const send = (content: string) =>
    stream.submit({ messages: [{ type: 'human', content }] }, { streamSubgraphs: true });

  return (
    <>
      <div className="viewport-of-page follows">
        <div className="thread">
          {stream.messages.flatMap((each) => [show(each), cardsOf(each)])}
        </div>
      </div>
      <input
        aria-label="Message"
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && send(currentTarget.value)}
      />
    </>
  );
}

createRoot(document.querySelector('bench-root')!).render(<App />);
