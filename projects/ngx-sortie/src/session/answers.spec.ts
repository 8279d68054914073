import type { Approval, Question } from 'ngx-sortie';
import { calls, cards, running, statuses } from '../fixtures/scripted';

function twoApprovals(group?: string) {
  const setup = running();
  const ids = ['KASE', 'KDEN'].map((to) =>
    setup.script.dispatch('filer').callTool('file', { to }).requestApproval({ group }),
  );
  setup.script.finish();
  return { ...setup, ids, approvals: setup.agent.interrupts() as Approval[] };
}

describe('approvals', () => {
  it('reach their call, their subagent and every ancestor, and no sibling', () => {
    const { agent, script } = running();
    script.dispatch('lead').dispatch('filer').callTool('file', { to: 'KASE' }).requestApproval();
    script.dispatch('weather');

    const [lead, weather] = cards(agent);
    const [filer] = cards(lead!);
    const [approval] = agent.interrupts();
    expect(calls(filer!)[0]!.approval()).toBe(approval);
    expect(approval!.subagent()).toBe(filer);
    expect(
      [lead, filer, weather].map((each) => [each!.status(), each!.interrupts().length]),
    ).toEqual([
      ['suspended', 1],
      ['suspended', 1],
      ['running', 0],
    ]);
  });

  it('are resumed by id, one at a time, and the others stay', () => {
    const { agent, script, ids, approvals } = twoApprovals();
    approvals[1]!.reject('No');
    script.accept();
    expect(script.requests[1]).toMatchObject({
      answers: { [ids[1]!]: { type: 'reject', reason: 'No' } },
    });
    expect(statuses(agent)).toEqual(['suspended', 'running']);
    expect(agent.interrupts()).toHaveLength(1);
    expect(agent.interrupts()[0]).toBe(approvals[0]);
  });

  it('of one group wait for one another', () => {
    const { script, ids, approvals } = twoApprovals('together');
    approvals[0]!.approve();
    expect([approvals[0]!.isAnswered(), script.requests.length]).toEqual([true, 1]);
    approvals[1]!.approve();
    expect(script.requests[1]).toMatchObject({ answers: { [ids[0]!]: {}, [ids[1]!]: {} } });
  });

  it('answered during a run are sent when it ends', () => {
    const { script, ids, approvals } = twoApprovals();
    approvals[0]!.approve();
    approvals[1]!.approve();
    expect(script.requests).toHaveLength(2);
    script.finish();
    expect(script.requests[2]).toHaveProperty('answers', { [ids[1]!]: { type: 'approve' } });
  });

  it('are sent once on a double click', () => {
    const { script, approvals } = twoApprovals();
    approvals[0]!.approve();
    approvals[0]!.approve();
    script.finish();
    approvals[0]!.approve();
    expect(script.requests).toHaveLength(2);
  });

  it('can be answered again after the server refuses the answer', () => {
    const { agent, script, ids, approvals } = twoApprovals();
    approvals[0]!.approve();
    script.refuse(503);
    expect([agent.interrupts().length, approvals[0]!.isAnswered()]).toEqual([2, false]);
    approvals[0]!.reject();
    expect(script.requests[2]).toMatchObject({ answers: { [ids[0]!]: { type: 'reject' } } });
  });

  it('refuse a decision that the server does not allow', () => {
    const { script, approvals } = twoApprovals();
    expect(() => approvals[0]!.edit({})).toThrow('takes approve or reject, not edit');
    expect(script.requests).toHaveLength(1);
  });

  it('are abandoned by a new message, whose run goes on', () => {
    const { agent, script } = twoApprovals();
    void agent.submit({ message: 'Never mind' });
    script.accept();
    expect([agent.status(), ...statuses(agent)]).toEqual(['running', 'stopped', 'stopped']);
    expect(agent.interrupts()).toEqual([]);
  });

  it('are abandoned by a stop', () => {
    const { agent } = twoApprovals();
    agent.stop();
    expect([agent.status(), ...statuses(agent)]).toEqual(['idle', 'stopped', 'stopped']);
  });
});

describe('questions', () => {
  it.each([[null], [0], ['Which?'], [[1, 2]], [{ a: {} }]])('can ask and answer %j', (value) => {
    const { agent, script } = running();
    const id = script.interrupt(value);
    script.finish();
    const question = agent.interrupts()[0] as Question;
    expect([agent.status(), question.value]).toEqual(['suspended', value]);
    question.answer(value);
    expect(script.requests[1]).toHaveProperty('answers', { [id]: { type: 'value', value } });
  });
});
