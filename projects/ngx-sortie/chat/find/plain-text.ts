/** Code, an escaped mark, a link, or the marks of emphasis. Each is bounded, so the cost is linear. */
const MARKUP =
  /`([^`\n]{1,500})`|\\([!-/:-@[-`{-~])|!?\[([^[\]\n]{0,500})\]\([^()\n]{0,2000}\)|(\*{1,3}|~~)(?=\S)([^*~\n]{0,500}[^\s*~])\4/g;
const FENCE = /^\s{0,8}(?:```|~~~)/;
const JSON_ESCAPE = /\\(?:u[\da-f]{4}|["\\/nrt])/gi;
const ENCODED = /^(?:data:[^,]{0,100},)?[\w+/=]{400}/;

/** Markdown roughly as it reads, so that a phrase is found across emphasis and links. */
export function plainText(markdown: string): string {
  let isCode = false;
  const lines = markdown.split('\n').map((line) => {
    if (!FENCE.test(line)) return isCode ? line : withoutMarkup(line);
    isCode = !isCode;
    return '';
  });
  return lines.join('\n');
}

function withoutMarkup(line: string): string {
  return line.replace(MARKUP, (_, ...groups: (string | undefined)[]) => {
    const [code, escaped, label, , emphasized] = groups;
    return code ?? escaped ?? withoutMarkup(label ?? emphasized ?? '');
  });
}

/** The keys and values in any value, one a line, without encoded files. */
export function valueText(value: unknown): string {
  const lines: string[] = [];
  const seen = new Set<object>();
  // A stack, because a tool's value may be nested too deeply for recursion.
  const stack = [value];
  while (stack.length > 0) {
    const next = stack.pop();
    if (next === null || next === undefined) continue;
    if (typeof next !== 'object') {
      const text = String(next);
      if (!ENCODED.test(text)) lines.push(withoutEscapes(text));
    } else if (!seen.has(next)) {
      seen.add(next);
      const items: unknown[] = Array.isArray(next) ? next : Object.entries(next).flat();
      for (const item of items.toReversed()) stack.push(item);
    }
  }
  return lines.join('\n');
}

/** JSON text is not parsed, since that would round its long numbers. */
function withoutEscapes(text: string): string {
  if (!/^\s*[[{]/.test(text)) return text;
  return text.replace(JSON_ESCAPE, (escape) => JSON.parse(`"${escape.toLowerCase()}"`) as string);
}
