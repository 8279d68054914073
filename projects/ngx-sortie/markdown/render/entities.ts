import { Lazy } from '../lazy';

/** The full table of HTML's character references. */
export const entityTable = new Lazy(() => import('entities/decode'));

const COMMON = new Map(
  Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'", nbsp: '\u00a0' }),
);
const REFERENCE = /&(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;

/** Decodes character references. Calls `onMiss` for one that needs the table before it is here. */
export function decodeEntities(text: string, onMiss: () => void): string {
  if (!text.includes('&')) return text;
  return text.replace(REFERENCE, (reference, name: string) => {
    const decoded = COMMON.get(name) ?? entityTable.value?.decodeHTMLStrict(reference);
    if (decoded === undefined) onMiss();
    return decoded ?? reference;
  });
}
