import { ErrorHandler } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import fc from 'fast-check';
import { mergeRunOptions } from 'ngx-sortie';
import { ScriptedAgent } from 'ngx-sortie/testing';
import { running, scripted, texts } from '../fixtures/scripted';
import { Outbox } from './outbox';
import { ThreadRecords } from './thread-records';

describe('the outbox', () => {
  const asks = (id: string, value: unknown = 1) =>
    ({ id, kind: 'question', value, group: 'all' }) as const;
  const yes = { type: 'value', value: 'yes' } as const;

  it('does not take an answer for another question under the same id', () => {
    const outbox = new Outbox(new ThreadRecords());
    outbox.addAnswer(asks('a'), yes);
    expect(outbox.readyAnswers([asks('a', 2)])).toEqual([]);
    outbox.keepAnswersTo([asks('a', 2)]);
    expect(outbox.entries()).toEqual([]);
  });

  it('keeps the answer that is on its way, and replaces one that is not', () => {
    const outbox = new Outbox(new ThreadRecords());
    outbox.addAnswer(asks('a'), { type: 'value', value: 'no' });
    outbox.addAnswer(asks('a'), yes);
    outbox.mark(outbox.answers(), 'sending');
    outbox.addAnswer(asks('a'), { type: 'value', value: 'late' });
    expect(outbox.answers().map(({ answer }) => answer)).toEqual([yes]);
  });
});

describe('a submission', () => {
  it('that failed keeps its state and options when it goes with the next', () => {
    const { agent, script } = scripted();
    void agent.submit({ message: 'One', state: { units: 'feet' }, context: { model: 'a' } });
    script.refuse(503);
    void agent.submit({ message: 'Two', state: { zone: 'UTC' } });
    expect(script.requests[1]).toMatchObject({
      messages: [{}, {}],
      state: { units: 'feet', zone: 'UTC' },
      options: { context: { model: 'a' } },
    });
  });

  it('goes in a run of its own if its state would replace that of the one before', () => {
    const { agent, script } = scripted();
    void agent.submit({ message: 'One', state: { items: ['a'] } });
    script.refuse(503);
    void agent.submit({ message: 'Two', state: { items: ['b'] } });
    script.finish();
    expect(script.requests.slice(1)).toMatchObject([
      { messages: [{}], state: { items: ['a'] } },
      { messages: [{}], state: { items: ['b'] } },
    ]);
  });

  it('keeps all of itself in the queue, also through a thread switch', () => {
    const { agent, script } = running({}, new ScriptedAgent({ canBranch: true }));
    script.stream('Reply');
    const [first] = agent.messages();
    void agent.submit({ message: 'Next', after: first, state: { a: 1 }, metadata: { b: 2 } });
    expect(agent.queue()[0]!.after).toBe(first);
    agent.switchThread('other');
    agent.switchThread('thread-1');
    script.emit({ type: 'messages', messages: [{ id: first!.id, role: 'user', parts: [] }] });
    script.finish();
    expect(script.requests.at(-1)).toMatchObject({
      after: first!.id,
      state: { a: 1 },
      options: { metadata: { b: 2 } },
    });
  });

  it.each([{ stopped: true }, { error: { message: 'Failed long ago.' } }])(
    'that is made while a thread opens is sent, though its last run ended as %j',
    (end) => {
      const { agent, script } = scripted({ threadId: 'old' });
      void agent.submit({ message: 'New' });
      script.user('Earlier').emit({ type: 'run-end', ...end });
      expect([texts(agent), agent.status()]).toEqual([['Earlier', 'New'], 'running']);
    },
  );

  it('does not follow a later one by itself after a Stop', () => {
    const { agent, script } = running();
    void agent.submit({ message: 'Queued' });
    agent.stop();
    void agent.submit({ message: 'Later' });
    script.finish();
    expect([texts(agent), agent.queue().length]).toEqual([['Go', 'Later'], 1]);
  });

  it('is accepted once or still on the page, whatever the user and the server do', () => {
    const steps = ['type', 'accept', 'finish', 'refuse', 'fail', 'stop', 'retry', 'now'] as const;
    const anySteps = fc.array(fc.constantFrom(...steps), { maxLength: 40, size: 'max' });
    const property = fc.property(anySteps, (chosen) => {
      const { agent, script, injector } = scripted();
      const typed: string[] = [];
      const accepted: string[] = [];
      const isSending = () => agent.messages().at(-1)?.status() === 'sending';
      for (const step of chosen) {
        if (step === 'type') {
          void agent.submit({ message: `m${typed.push(`m${typed.length + 1}`)}` });
        }
        if (step === 'stop') agent.stop();
        if (step === 'retry') void agent.retry();
        if (step === 'now') agent.queue().at(-1)?.send();
        if (!script.isListening) continue;
        if (step === 'refuse' && isSending()) script.refuse(503);
        if (step !== 'accept' && step !== 'finish' && step !== 'fail') continue;
        const request = script.requests.at(-1)!;
        if (isSending() && request.type === 'submit') {
          accepted.push(...request.messages.map(({ id }) => id));
        }
        if (step === 'fail') script.fail('Overloaded');
        else script[step]();
      }
      const onPage = [...texts(agent), ...agent.queue().map(({ message }) => message)];
      expect(onPage.toSorted()).toEqual(typed.toSorted());
      expect(new Set(accepted).size).toBe(accepted.length);
      injector.destroy();
    });
    fc.assert(property, { seed: 2027, numRuns: 200 });
  });
});

describe('run options', () => {
  it('are laid over one another key by key', () => {
    const agents = { context: { a: 1, b: 1 }, config: { tags: ['x'], configurable: { c: 1 } } };
    const turns = { context: { b: 2 }, config: { configurable: { d: 2 } } };
    expect(mergeRunOptions(agents, undefined, turns)).toEqual({
      context: { a: 1, b: 2 },
      config: { tags: ['x'], configurable: { c: 1, d: 2 } },
    });
    expect(mergeRunOptions({}, undefined)).toEqual({});
  });
});

describe('an error in the app or in an event', () => {
  const handleError = jest.fn();
  beforeEach(() => {
    handleError.mockClear();
    TestBed.configureTestingModule({
      providers: [{ provide: ErrorHandler, useValue: { handleError } }],
    });
  });

  it('from onThreadId goes to the ErrorHandler, and the rest of the batch applies', async () => {
    const thrown = new Error('No such route.');
    const onThreadId = () => {
      throw thrown;
    };
    const { agent, script, done } = running({ onThreadId, updateInterval: 5 });
    script.stream('Hello').finish();
    await done;
    expect([agent.status(), texts(agent)]).toEqual(['idle', ['Go', 'Hello']]);
    expect(handleError.mock.calls).toEqual([[thrown]]);
  });

  it('from applying an event is reported with its cause', () => {
    jest.spyOn(console, 'warn').mockImplementationOnce(() => undefined);
    const { agent, script } = running();
    script.emit({ type: 'tool-result', toolCallId: 'none', status: 'complete' }).stream('Hello');
    expect(handleError.mock.calls[0][0].cause.message).toBe('tool call none has not been made');
    expect(texts(agent)).toEqual(['Go', 'Hello']);
  });
});
