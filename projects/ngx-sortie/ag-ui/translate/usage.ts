import type { TokenUsage } from '@ag-ui/core';
import type { Usage } from 'ngx-sortie';
import { isRecord } from '../wire/json';

/** Adds a run's usage, which has an entry for each model, to a total. */
export function addUsage(
  total: Usage | undefined,
  entries: readonly TokenUsage[] | undefined,
): Usage | undefined {
  if (!Array.isArray(entries)) return total;
  return entries.filter(isRecord).reduce<Usage | undefined>((sum, entry) => {
    const count = (name: keyof Usage): number => Number(entry[name]) || 0;
    const both = count('totalTokens') || count('inputTokens') + count('outputTokens');
    return {
      inputTokens: (sum?.inputTokens ?? 0) + count('inputTokens'),
      outputTokens: (sum?.outputTokens ?? 0) + count('outputTokens'),
      totalTokens: (sum?.totalTokens ?? 0) + both,
    };
  }, total);
}
