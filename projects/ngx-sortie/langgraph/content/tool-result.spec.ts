import { recorded } from './fixtures/recorded';
import { readOutcome } from './tool-result';

const IMAGE = { type: 'media', mimeType: 'image/png', url: 'data:image/png;base64,iVBO' };
const image = { type: 'image', base64: 'iVBO', mime_type: 'image/png' };

describe('the result of a call', () => {
  it.each(recorded(/photos/))('keeps its blocks in order: $language', ({ stored }) => {
    const { result } = readOutcome(stored, false);
    expect(result).toEqual(['The north end:', IMAGE, 'The south end:', IMAGE]);
  });

  it.each(recorded(/artifact/))('keeps its artifact: $language', ({ stored }) => {
    expect(readOutcome(stored, false)).toMatchObject({
      result: 'Found 1 runway.',
      artifact: stored.artifact,
    });
  });

  it.each([
    ['texts as paragraphs', ['One', 'Two'], false, 'One\n\nTwo'],
    ["a subagent's tokens as one text", ['One ', 'two'], true, 'One two'],
    ['one image as itself', [image], false, IMAGE],
    ['an unknown block as sent', ['One', { type: 'strip' }], false, ['One', { type: 'strip' }]],
    ['a list of plain data as sent', [{ runway: 15 }], false, [{ runway: 15 }]],
    ["a browser tool's value unwrapped", '{"c":{"runway":15}}', false, { runway: 15 }],
  ])('gives %s', (_, content, isDispatch, result) => {
    expect(readOutcome({ content, tool_call_id: 'c' }, isDispatch).result).toEqual(result);
  });
});

describe("a person's decision", () => {
  it.each(recorded(/approvals-edit/))('gives the arguments that ran: $language', ({ stored }) => {
    expect(readOutcome(stored, false)).toMatchObject({
      status: 'complete',
      decision: 'edit',
      args: { destination: 'KDEN', altitude: 19000 },
      result: 'Filed to KDEN at 19000 ft.',
    });
  });

  it.each(recorded(/approvals-reject/))('gives the reason alone: $language', ({ stored }) => {
    expect(readOutcome(stored, false)).toMatchObject({
      decision: 'reject',
      result: 'Too late in the day.',
    });
  });

  it('has no reason where the person gave none', () => {
    const content = 'User rejected the tool call for `file_plan` with id c. It was not executed.';
    expect(readOutcome({ content, status: 'error' }, false)).toMatchObject({
      decision: 'reject',
      result: undefined,
    });
  });

  it('marks an answer in the place of the tool', () => {
    const additional_kwargs = {
      lc_source: 'hitl_interrupt_decision',
      lc_data: { decision: 'respond' },
    };
    expect(readOutcome({ content: 'Filed by phone.', additional_kwargs }, false)).toMatchObject({
      decision: 'respond',
      result: 'Filed by phone.',
    });
  });

  it('is not read from a result that only quotes one', () => {
    const content = `The page says: ${recorded(/approvals-edit/)[0]!.stored.content}`;
    const { decision, result } = readOutcome({ content }, false);
    expect([decision, result]).toEqual([undefined, content]);
  });
});
