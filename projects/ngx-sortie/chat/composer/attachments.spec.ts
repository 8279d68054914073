import { TestBed } from '@angular/core/testing';
import { AGENT, type Media } from 'ngx-sortie';
import { ScriptedAgent } from 'ngx-sortie/testing';
import { CHAT_STRINGS } from '../strings/strings';
import {
  acceptOf,
  DEFAULT_OPTIONS,
  type AttachmentOptions,
  type FileHandler,
  type FileTask,
} from './attachment-options';
import { Attachments } from './attachments';
// Loaded here, so that compiling it is no part of the first test's time.
import './files/prepare-files';

const TEXT = 'Zürich;1 416 ft\r\n';
const PDF = '%PDF-1.7\n';
const ZIP = 'PK\x03\x04\0\0\0\0';
const WEBP = 'RIFF\x1a\0\0\0WEBPVP8L';
const STORED = { url: 'https://files.example/1', mimeType: 'application/pdf' };

const file = (name: string, type: string, content: string | Buffer = TEXT) =>
  new File([typeof content === 'string' ? content : new Uint8Array(content)], name, { type });
const asUrl = (text: string) => `data:text/plain;base64,${Buffer.from(text).toString('base64')}`;

function start(files: File[], options: AttachmentOptions = {}) {
  TestBed.configureTestingModule({ providers: [new ScriptedAgent().provide()] });
  const agent = TestBed.inject(AGENT);
  const attachments = new Attachments(() => agent, TestBed.inject(CHAT_STRINGS));
  return { attachments, done: attachments.add(files, { ...DEFAULT_OPTIONS, ...options }) };
}

async function attach(files: File[], options?: AttachmentOptions) {
  const { attachments, done } = start(files, options);
  await done;
  return { files: attachments.files(), problems: attachments.problems().map(({ text }) => text) };
}

describe('Attachments', () => {
  it.each([
    ['UTF-8', file('a.txt', 'text/plain')],
    ['UTF-8 with a mark', file('a.txt', 'text/plain', `\uFEFF${TEXT}`)],
    ['UTF-16', file('a.txt', 'text/plain', Buffer.from(`\uFEFF${TEXT}`, 'utf16le'))],
    ['big-endian UTF-16', file('a.txt', '', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16())],
    ['CSV, typed as Excel', file('A.CSV', 'application/vnd.ms-excel')],
    ['a file with no type or extension', file('Dockerfile', '')],
    ['mail', file('a.eml', 'message/rfc822')],
    ['text that is named as a PDF', file('a.pdf', 'application/pdf')],
  ])('sends %s as the same UTF-8 text', async (_, given) => {
    expect((await attach([given])).files).toEqual([
      { name: given.name, mimeType: 'text/plain', url: asUrl(TEXT) },
    ]);
  });

  it.each([
    ['holds a replacement character', 'Caf\uFFFD'],
    ['starts like a bitmap', 'BMI,age\n'],
    ['starts like a GIF', 'GIFT LIST\n'],
    ['is XML', '<?xml version="1.0"?><a/>'],
    ['has a character across the end of the part that is sniffed', '€'.repeat(90_000)],
  ])('takes text that %s', async (_, text) => {
    expect((await attach([file('a', '', text)])).files[0]?.url).toBe(asUrl(text));
  });

  it.each([
    [file('a.png', 'image/png', WEBP), 'image/webp'],
    [file('a.txt', 'text/plain', PDF), 'application/pdf'],
  ])('sends a misnamed file with the type of its bytes (%#)', async (given, mimeType) => {
    expect((await attach([given])).files).toMatchObject([
      { mimeType, url: expect.stringContaining(`data:${mimeType};`) },
    ]);
  });

  it.each([
    [file('a.txt', 'text/plain', Buffer.from(TEXT, 'latin1')), 'a.txt is not UTF-8 text'],
    [file('a.txt', 'text/plain', Buffer.from('plain', 'utf16le')), 'a.txt is not UTF-8 text'],
    [file('a', '', Buffer.from(`${'x'.repeat(300_000)}é.`, 'latin1')), 'a is not UTF-8 text'],
    [file('a.txt', 'text/plain', ''), 'a.txt is empty'],
    [file('a.txt', 'text/plain', ZIP), 'a.txt cannot be attached'],
    [file('a.png', 'image/png', Buffer.from([0, 200])), 'a.png cannot be attached'],
    [file('a.log', '', 'x'.repeat(2 ** 20 + 1)), 'a.log is larger than the limit of 1 MB'],
  ])('says why a file is left out, and keeps the others (%#)', async (bad, problem) => {
    expect(await attach([bad, file('b.pdf', '', PDF)], { maxBytes: 2 ** 20 })).toMatchObject({
      files: [{ name: 'b.pdf', mimeType: 'application/pdf' }],
      problems: [expect.stringContaining(problem)],
    });
  });

  it('judges the allowed kinds by bytes too', async () => {
    const { problems } = await attach([file('a.pdf', 'application/pdf')], { kinds: ['pdf'] });
    expect(problems).toEqual(['a.pdf cannot be attached. These types can: PDFs.']);
  });

  it('stops at the most files, counting those that a handler has', async () => {
    const handlers = [{ accept: ['.zip'], handle: async () => STORED }];
    const given = [file('a.zip', '', ZIP), file('b.md', '')];
    expect(await attach(given, { maxFiles: 1, handlers })).toMatchObject({
      files: [{ name: 'a.zip' }],
      problems: ['b.md was left out: a message takes up to 1 file.'],
    });
  });

  it('narrows the picker only where text is not allowed', () => {
    const handlers = [{ accept: ['.docx'], handle: async () => '' }];
    expect(acceptOf({ ...DEFAULT_OPTIONS, handlers })).toBe('');
    expect(acceptOf({ ...DEFAULT_OPTIONS, handlers, kinds: ['pdf'] })).toBe(
      'application/pdf,.docx',
    );
  });
});

describe('a file handler', () => {
  const given = file('a.docx', '', ZIP);

  it.each<[string, Media | Blob | string, Partial<Media>]>([
    ['media', STORED, { ...STORED, name: 'a.docx' }],
    ['text', TEXT, { name: 'a.docx', url: asUrl(TEXT) }],
    ['a file', file('a.pdf', '', PDF), { name: 'a.pdf', mimeType: 'application/pdf' }],
  ])('can return %s', async (_, result, media) => {
    const { files } = await attach([given], { handlers: [{ handle: async () => result }] });
    expect(files).toMatchObject([media]);
  });

  it('gets only the types and sizes that it asks for', async () => {
    const handle = jest.fn<Promise<Media>, [File]>(async () => STORED);
    const handlers = [{ accept: ['application/*'], minBytes: 20, handle }];
    const large = file('large', '', PDF.padEnd(20));
    const { files } = await attach([file('small', '', PDF), file('text', ''), large], { handlers });
    expect(files).toHaveLength(3);
    expect(handle.mock.calls.map(([{ name, type }]) => [name, type])).toEqual([
      ['large', 'application/pdf'],
    ]);
  });

  it.each<[Partial<FileHandler>, string]>([
    [{ handle: () => Promise.reject(new Error('No room.')) }, 'could not be attached. No room.'],
    [{ handle: async () => ({}) as Media }, 'must return text, a Blob or { url, mimeType }'],
    [{ handle: async () => '' }, 'a.docx is empty'],
    [{ maxBytes: 4 }, 'a.docx is larger than the limit'],
  ])('has its failure explained (%#)', async (handler, problem) => {
    const handlers = [{ handle: async () => STORED, ...handler }];
    expect(await attach([given], { handlers })).toEqual({
      files: [],
      problems: [expect.stringContaining(problem)],
    });
  });

  it('reports progress, and is aborted when its file is removed', async () => {
    let onTask!: (task: FileTask) => void;
    const called = new Promise<FileTask>((resolve) => (onTask = resolve));
    const handle = (_: File, task: FileTask) => new Promise<string>(() => onTask(task));
    const { attachments, done } = start([given], { handlers: [{ handle }] });
    const task = await called;
    task.onProgress(0.5);
    const [pending] = attachments.pending();
    expect(pending!.progress()).toBe(0.5);

    attachments.cancel(pending!);
    await done;
    expect(task.signal.aborted).toBe(true);
    expect([attachments.files(), attachments.pending(), attachments.problems()].flat()).toEqual([]);
  });
});
