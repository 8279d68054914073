import { TestBed } from '@angular/core/testing';
import { CHAT_STRINGS } from '../strings/strings';
import { Attachments, DEFAULT_LIMITS, type AttachmentLimits } from './attachments';

const TEXT = 'Zürich;1 416 ft\r\n';
const file = (name: string, type: string, content: string | Buffer = TEXT) =>
  new File([typeof content === 'string' ? content : new Uint8Array(content)], name, { type });

async function attach(files: File[], limits: Partial<AttachmentLimits> = {}) {
  const attachments = new Attachments(TestBed.inject(CHAT_STRINGS));
  await attachments.add(files, { ...DEFAULT_LIMITS, ...limits });
  return { files: attachments.files(), problems: attachments.problems() };
}

describe('Attachments', () => {
  it.each([
    ['UTF-8', file('a.txt', 'text/plain')],
    ['UTF-8 with a mark', file('a.txt', 'text/plain', `\uFEFF${TEXT}`)],
    ['UTF-16', file('a.txt', 'text/plain', Buffer.from(`\uFEFF${TEXT}`, 'utf16le'))],
    ['CSV, typed as Excel', file('A.CSV', 'application/vnd.ms-excel')],
    ['markdown, with no type', file('a.b.md', '')],
    ['a file with no type or extension', file('Dockerfile', '')],
  ])('sends %s as the same UTF-8 text', async (_, given) => {
    const url = `data:text/plain;base64,${Buffer.from(TEXT).toString('base64')}`;
    expect((await attach([given])).files).toEqual([
      { name: given.name, mimeType: 'text/plain', url },
    ]);
  });

  it.each([
    [file('a.txt', 'text/plain', Buffer.from(TEXT, 'latin1')), 'a.txt is not UTF-8 text'],
    [file('a.txt', 'text/plain', Buffer.from('plain', 'utf16le')), 'a.txt is not UTF-8 text'],
    [file('a.txt', 'text/plain', ''), 'a.txt is empty'],
    [file('a.zip', 'application/zip'), 'a.zip cannot be attached'],
    [file('a.bin', '', Buffer.from([0, 200])), 'a.bin cannot be attached'],
    [file('a.png', 'image/png', 'x'.repeat(2 ** 20 + 1)), 'a.png is larger than the limit of 1 MB'],
  ])('says why a file is left out, and keeps the others (%#)', async (bad, problem) => {
    const given = [bad, file('b.pdf', 'application/pdf')];
    expect(await attach(given, { maxBytes: 2 ** 20 })).toMatchObject({
      files: [{ name: 'b.pdf', mimeType: 'application/pdf' }],
      problems: [expect.stringContaining(problem)],
    });
  });

  it('stops at the most files', async () => {
    const given = [file('a.md', ''), file('b.md', '')];
    expect((await attach(given, { maxFiles: 1 })).problems).toEqual([
      'b.md was left out: a message takes up to 1 file.',
    ]);
  });
});
