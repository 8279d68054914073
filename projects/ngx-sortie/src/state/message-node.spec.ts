import { outline } from 'ngx-sortie/testing';
import { running } from '../fixtures/scripted';

const delta = (type: 'text' | 'reasoning', partId: string | undefined, delta: string, offset = 0) =>
  ({ type, messageId: 'm', partId, offset, delta }) as const;
const args = {
  type: 'tool-args',
  messageId: 'm',
  toolCallId: 'c',
  name: 'search',
  offset: 0,
  delta: '{}',
} as const;

describe('the parts of a message', () => {
  it('stand in the order in which they began, and each grows by itself', () => {
    const { agent, script } = running();
    script.emit(delta('reasoning', 'a', 'Hm.'), delta('text', 'b', 'One'), args);
    script.emit(delta('text', 'c', 'Two.'), delta('text', 'b', '.', 3));
    expect(outline(agent).slice(1)).toEqual([
      'reasoning: Hm.',
      'assistant: One.',
      'search({}) pending',
      'assistant: Two.',
    ]);
    expect(agent.messages()[1]!.text()).toBe('One.\n\nTwo.');
  });

  it('take text with no part id as one part, wherever it comes', () => {
    const { agent, script } = running();
    script.emit(delta('text', undefined, 'One'), args, delta('text', undefined, ' more', 3));
    expect(outline(agent).slice(1)).toEqual(['assistant: One more', 'search({}) pending']);
  });

  it('keep their identity when the whole message comes', () => {
    const { agent, script } = running();
    script.emit(delta('text', 'a', 'One'), args, delta('text', 'b', 'Tw'));
    const before = agent.messages()[1]!.parts();
    const parts = [
      { type: 'text', text: 'One' },
      { type: 'tool-call', id: 'c', name: 'search', args: {} },
      { type: 'text', text: 'Two' },
    ] as const;
    script.emit({ type: 'message', message: { id: 'm', role: 'assistant', parts } });
    expect(agent.messages()[1]!.parts()).toBe(before);
    expect(agent.messages()[1]!.text()).toBe('One\n\nTwo');
  });
});

describe('a message', () => {
  it('names the run in which it was first seen', () => {
    const { agent, script } = running();
    script.emit({ type: 'run-start', runId: 'first' }, delta('text', 'a', 'One'));
    script.finish();
    void agent.submit({ message: 'More' });
    script.emit({ type: 'run-start', runId: 'second' }).stream('Two');
    const replies = agent.messages().filter(({ role }) => role === 'assistant');
    expect(replies.map((each) => each.runId())).toEqual(['first', 'second']);
  });
});
