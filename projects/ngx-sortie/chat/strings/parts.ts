/** The default strings of a message's parts. */
export const PART_STRINGS = {
  summary: 'Earlier messages were summarized',
  reasoning: 'Reasoning',
};
