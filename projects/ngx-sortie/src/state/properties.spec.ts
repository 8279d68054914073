import { computed } from '@angular/core';
import { setPostSignalSetFn } from '@angular/core/primitives/signals';
import fc from 'fast-check';
import { isUnfinished, type Agent, type Subagent, type Transcript } from 'ngx-sortie';
import { outline, type ScriptedSubagent, type ScriptedToolCall } from 'ngx-sortie/testing';
import { cards, running, scripted, texts } from '../fixtures/scripted';

const SEEDED = { seed: 7, numRuns: 100 };
const VERBS = ['stream', 'reason', 'call', 'result', 'dispatch', 'finish', 'fail', 'ask'] as const;
const steps = fc.array(
  fc.record({ verb: fc.constantFrom(...VERBS), who: fc.nat(), text: fc.string({ minLength: 1 }) }),
  { maxLength: 40, size: 'max' },
);
type Steps = typeof steps extends fc.Arbitrary<infer T> ? T : never;

/** Plays the steps as a run that is left open. */
function play(list: Steps) {
  const setup = running();
  const children: ScriptedSubagent[] = [];
  const calls: ScriptedToolCall[] = [];
  for (const { verb, who, text } of list) {
    const actor = children[who % (children.length + 1)] ?? setup.script;
    if (verb === 'stream' || verb === 'reason') actor[verb](text);
    else if (verb === 'call') calls.push(actor.callTool('tool', { text }));
    else if (verb === 'result') calls.pop()?.finish(text);
    else if (verb === 'dispatch') children.push(actor.dispatch('child', text));
    else if (verb === 'ask') actor.interrupt(text);
    else children.pop()?.[verb](text);
  }
  return setup;
}

const descendants = (transcript: Transcript): Subagent[] =>
  cards(transcript).flatMap((card) => [card, ...descendants(card)]);
const view = (agent: Agent) => [outline(agent), agent.interrupts().map(({ id }) => id)];

function countWrites(action: () => void) {
  let writes = 0;
  const previous = setPostSignalSetFn(() => writes++);
  action();
  setPostSignalSetFn(previous);
  return writes;
}

describe('any run', () => {
  it('is not changed by an event that comes twice', () => {
    fc.assert(
      fc.property(steps, (list) => {
        const original = play(list);
        const { agent, script } = scripted({ threadId: 'copy' });
        for (const event of original.events) {
          const once = view((script.emit(event), agent));
          expect(view((script.emit(event), agent))).toEqual(once);
        }
        expect(view(agent)).toEqual(view(original.agent));
      }),
      SEEDED,
    );
  });

  it('is not changed by being replayed from its start, as on a rejoin', () => {
    fc.assert(
      fc.property(steps, (list) => {
        const { agent, script, events } = play(list);
        const [before, objects] = [view(agent), descendants(agent)];
        script.emit(...events);
        expect(view(agent)).toEqual(before);
        expect(descendants(agent).every((card, index) => card === objects[index])).toBe(true);
      }),
      SEEDED,
    );
  });

  it('leaves nothing running, however it ends', () => {
    fc.assert(
      fc.property(steps, fc.constantFrom('finish', 'fail', 'stop'), (list, ending) => {
        const { agent, script } = play(list);
        if (ending === 'stop') agent.stop();
        else script[ending]('Overloaded');
        const open = descendants(agent)
          .map((card) => card.status())
          .filter(isUnfinished);
        expect(open).toEqual(agent.interrupts().length ? open.map(() => 'suspended') : []);
        expect(outline(agent).filter((line) => /^ *tool\(.*\) running$/.test(line))).toEqual([]);
      }),
      SEEDED,
    );
  });
});

it('joins overlapping deltas into the text, wherever they split', () => {
  const cuts = fc.array(fc.tuple(fc.nat(6), fc.integer({ min: 1, max: 6 })), { minLength: 1 });
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 70 }), cuts, (text, list) => {
      const { agent, script } = running();
      let end = 0;
      for (const [overlap, length] of list) {
        const offset = Math.max(0, end - overlap);
        const delta = text.slice(offset, (end += length));
        script.emit({ type: 'text', messageId: 'm', offset, delta });
      }
      expect(texts(agent)[1]).toBe(text.slice(0, end));
    }),
    SEEDED,
  );
});

describe('a token', () => {
  function streamingAfter(turns: number) {
    const setup = running();
    for (let turn = 0; turn < turns; turn++) setup.script.dispatch('old').stream('Done').finish();
    return { ...setup, child: setup.script.dispatch('new').stream('First') };
  }

  it.each([1, 1000])('writes one signal after %i dispatches', (turns) => {
    const { child } = streamingAfter(turns);
    expect(countWrites(() => child.stream('a', 'b', 'c'))).toBe(3);
  });

  it('wakes no list, count or other card', () => {
    const { agent, child } = streamingAfter(3);
    const read = jest.fn(() => [
      agent.status(),
      agent.usage(),
      agent.interrupts(),
      agent.messages().map((message) => [message.parts(), message.text(), message.status()]),
      cards(agent).map((card) => [card.status(), card.messages().map((each) => each.parts())]),
      outline(cards(agent)[0]!),
    ]);
    const everythingElse = computed(read);
    everythingElse();
    child.stream('more');
    everythingElse();
    expect(read).toHaveBeenCalledTimes(1);
  });
});

it('writes no signal for a snapshot that says nothing new', () => {
  const { script } = running();
  const snapshot = () =>
    script.setState({ todos: ['fly'] }).emit({
      type: 'messages',
      messages: [{ id: 'm', role: 'assistant', parts: [{ type: 'text', text: 'Hello' }] }],
    });
  snapshot();
  expect(countWrites(snapshot)).toBe(0);
});
