import { ai, call, checkpoint, human, result, spent, Wire } from './fixtures/wire';

const sharing = (wire: Wire) => ({ messages: [wire.question] });
const briefed = (text: string) => ({ messages: [human(text)] });

describe('a subgraph that starts from the conversation', () => {
  it("is the conversation at once if it is an agent, under the agent's name", () => {
    const wire = new Wire().says('clerk:a|model:1', ai('m', 'Hello'), { lc_agent_name: 'clerk' });
    wire.seed('clerk:a', sharing(wire));
    expect([wire.lines, wire.agent.messages()[1]!.name()]).toEqual([['assistant: Hello'], 'clerk']);
  });

  it('shows as work until it writes the same list, and is then the conversation', () => {
    const wire = new Wire().says('desk:a|talk:1', ai('m', 'Hello'));
    wire.seed('desk:a', sharing(wire));
    expect(wire.lines).toEqual(['@desk running', '  assistant: Hello']);
    wire.commits('desk:a|talk', ai('m', 'Hello')).commits('desk', wire.question, ai('m', 'Hello'));
    expect([wire.lines, wire.notes]).toEqual([['assistant: Hello'], {}]);
  });

  it('stays work if it writes a list of its own', () => {
    const wire = new Wire().says('study:a|think:1', ai('m', 'Notes'));
    wire.seed('study:a', sharing(wire)).writes('study:a|think', { notes: [ai('m', 'Notes')] });
    wire.writes('study', { findings: ['Notes'] });
    expect(wire.lines).toEqual(['@study complete', '  assistant: Notes']);
  });

  it('keeps on the page what it does not hand over, which a later reader can fetch', () => {
    const inner = [
      { ...ai('c', '', call('x')), ...spent(5) },
      result('x', 'Found'),
      ai('m', 'Done'),
    ];
    const wire = new Wire().commits('clerk:a|model', ...inner);
    wire.seed('clerk:a', sharing(wire)).commits('clerk', inner[2]).end();
    expect(wire.lines).toEqual(['search({"q":"x"}) complete: Found', 'assistant: Done']);

    const page = wire.reload([inner[2]]);
    expect(page.agent.usage()?.totalTokens).toBe(5);
    const stored = checkpoint({ messages: [wire.question, ...inner] });
    page.take({ type: 'checkpoint', namespace: 'clerk:a', checkpoint: stored });
    expect(page.lines).toEqual(['@clerk complete', `  ${wire.lines[0]}`, 'assistant: Done']);
  });

  it('becomes a card if it hands nothing over', () => {
    const wire = new Wire().commits('critic:a|model', ai('m', 'Too long'));
    wire.seed('critic:a', sharing(wire)).writes('critic', { verdict: 'redo' });
    expect(wire.lines).toEqual(['@critic complete', '  assistant: Too long']);
  });

  it('is taken for the conversation on a server that gives no seed', () => {
    const wire = new Wire().commits('agent:a|model', ai('m', 'Hello')).seed('agent:a');
    expect(wire.lines).toEqual(['assistant: Hello']);
  });
});

describe('a subgraph that starts from a brief', () => {
  function fanOut() {
    const wire = new Wire();
    for (const name of ['a', 'b']) {
      wire.commits(`study:${name}|model`, ai(`m-${name}`, `On ${name}`));
      wire.seed(`study:${name}`, briefed(`Study ${name}`));
    }
    return wire;
  }

  it('is a card with that brief, which ends when its own output comes', () => {
    const wire = fanOut().commits('study', human('Study b'), ai('m-b', 'On b'));
    expect(wire.cards.map((card) => [card.description(), card.status()])).toEqual([
      ['Study a', 'running'],
      ['Study b', 'complete'],
    ]);
  });

  it("gives the transcript its last words, and never its brief as the user's", () => {
    const handed = ['a', 'b'].map((name) => [
      human(`Study ${name}`),
      ai(`m-${name}`, `On ${name}`),
    ]);
    const wire = fanOut();
    for (const messages of handed) wire.commits('study', ...messages);
    const lines = ['@study complete', '@study complete', 'assistant: On a', 'assistant: On b'];
    expect([wire.end().lines, wire.reload(handed.flat()).lines]).toEqual([lines, lines]);
  });

  it('ends with the others where outputs do not say whose they are', () => {
    const wire = fanOut().writes('study', null);
    expect(wire.cards.map((card) => card.status())).toEqual(['running', 'running']);
    wire.writes('study', null);
    expect(wire.cards.map((card) => card.status())).toEqual(['complete', 'complete']);
  });

  it('comes back as stopped after a Stop, and with its result after a success', () => {
    const wire = fanOut().writes('study:b|close', { found: 'b' }).writes('study', { found: 'b' });
    const page = wire.take({ type: 'stopped' }).reload([]);
    expect(page.cards.map((card) => [card.status(), card.rawResult(), card.loadState()])).toEqual([
      ['stopped', undefined, 'unloaded'],
      ['complete', 'On b', 'unloaded'],
    ]);
  });

  it('settles its calls from the stream when an output schema hides its updates', () => {
    const chunk = { ...ai('c'), tool_call_chunks: [{ id: 'x', name: 'search', args: '{"q":1}' }] };
    const wire = new Wire().says('study:a|think:1', chunk).seed('study:a', {});
    wire.writes('study:a|think', null).says('study:a|act:2', result('x', 'Found'));
    expect(wire.lines).toEqual(['@study running', '  search({"q":1}) complete: Found']);
  });

  it("is the card of the call that has its brief, in a node of the app's own", () => {
    const calls = ['a', 'b'].map((id) => call(id, 'research', { topic: `Study ${id}` }));
    const wire = new Wire().commits('plan', ai('root', '', ...calls));
    wire.commits('delegate:x|1|model', ai('m', 'On b')).seed('delegate:x|1', briefed('Study b'));
    const stored = [ai('root', '', ...calls), result('a', 'A'), result('b', 'B')];
    wire.commits('delegate', ...stored.slice(1)).end();
    const row = 'research({"topic":"Study a"}) complete: A';
    expect(wire.lines).toEqual([row, '@research complete', '  assistant: On b']);
    expect(wire.reload(stored).lines).toEqual([row, '@research complete']);
  });

  it('ends a call with no arguments that it finished on', () => {
    const wire = new Wire().commits('lead:a|model', ai('m', '', call('x', 'Done', {})));
    wire.seed('lead:a', briefed('Lead')).writes('lead', {});
    expect(wire.lines).toEqual(['@lead complete', '  Done({}) complete']);
  });
});

describe('a subgraph that shows no message', () => {
  it('gets no card and costs no request, and its progress is passed on', () => {
    const wire = new Wire().writes('prep:a|load', { rows: 3 }).event('custom', 'prep:a', 'Loading');
    expect([wire.lines, wire.needs, wire.agent.progress()]).toEqual([[], [], 'Loading']);
  });
});

describe('the options', () => {
  it('subagentNodes gives a card to a node that only calls a model, and keeps its words there', () => {
    const wire = new Wire({ subagentNodes: ['writer'] }).says('writer:a', ai('m', 'Draft'));
    wire.commits('writer', ai('m', 'Draft')).end();
    const lines = ['@writer complete', '  assistant: Draft'];
    expect([wire.lines, wire.reload([ai('m', 'Draft')]).lines]).toEqual([lines, lines]);
  });

  it('subagentNodes gives a card to a node that calls nothing', () => {
    const wire = new Wire({ subagentNodes: ['stamp'] }).writes('stamp', null);
    expect(wire.lines).toEqual(['@stamp complete']);
  });

  it('transcriptNodes says what the conversation is, with no seed', () => {
    const wire = new Wire({ transcriptNodes: ['desk'] }).says('draft:a', ai('d', 'Prose'));
    wire.says('desk:b|talk:1', ai('m', 'Hello'));
    expect([wire.lines, wire.needs]).toEqual([['step draft', 'assistant: Hello'], []]);
  });

  it("messagesKey names the root's list", () => {
    const wire = new Wire({ messagesKey: 'chat' }).writes('talk', { chat: [ai('m', 'Hello')] });
    expect([wire.lines, wire.needs]).toEqual([['assistant: Hello'], []]);
  });
});
