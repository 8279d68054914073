/** The default strings of the find bar. */
export const FIND_STRINGS = {
  openFind: 'Find or export',
  find: 'Find in this chat',
  matchCount: (position: number, total: number): string => `${position} of ${total}`,
  noMatches: 'No matches',
  previousMatch: 'Previous match',
  nextMatch: 'Next match',
  closeFind: 'Close find',
  loadingThread: 'Loading the rest of this chat…',
  threadPartial: 'Some of this chat could not be loaded.',
  exportThread: 'Export as Markdown',
};
