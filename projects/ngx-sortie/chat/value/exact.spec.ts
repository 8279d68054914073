import { present } from './exact';

describe('present', () => {
  it('keeps every digit, in fields and in JSON', () => {
    expect(present('{"booking": 9007199254740993123, "fare": 1.50}')).toEqual({
      type: 'fields',
      fields: [
        ['booking', '9007199254740993123'],
        ['fare', '1.50'],
      ],
    });
    expect(present('[[0.12345678901234567890123, 1e999]]')).toEqual({
      type: 'json',
      text: '[\n  [\n    0.12345678901234567890123,\n    1e999\n  ]\n]',
    });
  });

  it.each(['{"a": 1, "a": 2}', '{"__proto__": {"a": 1}}'])('shows %s as it was written', (text) => {
    expect(present(text)).toEqual({ type: 'text', text });
  });

  it('shows the other fields of something that looks like a file', () => {
    const file = { mimeType: 'image/png', url: 'https://example.com/a.png' };
    expect(present(file).type).toBe('media');
    expect(present({ ...file, expires: 'today' })).toMatchObject({
      fields: expect.arrayContaining([['expires', 'today']]),
    });
  });
});
