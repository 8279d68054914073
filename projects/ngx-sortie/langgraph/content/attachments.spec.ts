import type { MessageData } from 'ngx-sortie';
import { hasEncodedFile, toWireMessage, withJsFiles } from './attachments';
import { toMessageData } from './message';

const attach = (mimeType: string, url = `data:${mimeType};base64,JVBE`): MessageData => ({
  id: 'm',
  role: 'user',
  parts: [
    { type: 'text', text: 'Read this' },
    { type: 'media', name: 'plan', mimeType, url },
  ],
});

describe('an attached file', () => {
  it.each([
    attach('application/pdf'),
    attach('application/pdf', 'https://example.org/plan.pdf'),
    attach('image/png'),
    attach('text/plain', 'data:text/plain;charset=utf-8,Calm'),
  ])('comes back as it went, in either form: $parts.1.url', (message) => {
    const wire = toWireMessage(message);
    expect(toMessageData(wire, 'm', 'user').parts).toEqual(message.parts);
    expect(toMessageData(withJsFiles(wire), 'm', 'user').parts).toEqual(message.parts);
  });

  it('has a form for JS only if it is an encoded document', () => {
    const [pdf, image] = ['application/pdf', 'image/png'].map((type) =>
      toWireMessage(attach(type)),
    );
    expect([pdf!, withJsFiles(pdf!), image!].map(hasEncodedFile)).toEqual([true, false, false]);
  });
});
