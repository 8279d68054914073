import { GrowingJson } from './growing-json';

describe('GrowingJson', () => {
  it('keeps a long last field up to date, wherever a delta cuts an escape', () => {
    const content = 'Say "go" \\u\\\n\u0001 '.repeat(600);
    const json = JSON.stringify({ path: '/a', content });
    const reader = new GrowingJson();
    let shown = '';
    for (let end = 4100; end < json.length - 2; end += 7) {
      const before = shown;
      shown = (reader.read(json.slice(0, end)) as { content: string }).content;
      expect(content.startsWith(shown) && shown.length > before.length).toBe(true);
    }
  });

  it('adds nothing to a field that has ended', () => {
    const content = 'a'.repeat(5000);
    const json = JSON.stringify({ content, path: '/a' });
    const reader = new GrowingJson();
    reader.read(json.slice(0, 5012));
    expect(reader.read(json)).toMatchObject({ content });
    expect(new GrowingJson().read(json)).toEqual({ content, path: '/a' });
  });
});
