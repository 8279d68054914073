import images from '../images.json' with { type: 'json' };
import { call, nextStep, say, text } from './parts.js';
import type { Turn } from './turn.js';
import type { Reply, Source } from './types.js';

const guide: Source = {
  url: 'https://example.org/aspen',
  title: 'Aspen field guide',
  quote: 'Runway 15/33 measures 8,006 ft.',
};
const climate: Source = {
  url: 'https://example.com/climate',
  title: 'Mountain climate report',
  quote: 'January nights average -13 °C.',
};

/** What the plain agents do, by a word of the question. */
export const KEYWORDS: Record<string, (turn: Turn) => Reply> = {
  search: () => ({
    parts: [
      {
        type: 'reasoning',
        paragraphs: [
          '**Planning**\n\nI need current facts.',
          '**Choosing a query**\n\nShort is best.',
        ],
      },
      text('I will search for that.'),
      { type: 'search', query: 'Aspen airport runway', sources: [guide, climate] },
      { type: 'reasoning', paragraphs: ['**Reading**\n\nTwo sources are enough.'] },
      {
        type: 'text',
        // The characters outside ASCII make offsets in bytes differ from offsets in characters.
        spans: [
          { text: 'Here is what I found — ' },
          { text: 'the runway is 8,006 ft long', source: guide },
          { text: '.\n\n- **Winter:** ' },
          { text: 'nights average -13 °C', source: climate },
          { text: '.' },
        ],
      },
    ],
  }),
  between: (turn) =>
    nextStep(
      turn,
      [
        text('First Aspen.'),
        call('look_up', { field: 'KASE' }),
        text('Then Denver.'),
        call('look_up', { field: 'KDEN' }),
      ],
      [text('Both are open.')],
    ),
  think: () => say('<think>The wind is light, so say so.</think>The wind is calm.'),
  draw: () => ({ parts: [text('Here is the picture.'), { type: 'image', base64: images.red }] }),
  refuse: () => ({ parts: [{ type: 'refusal', text: 'I cannot help with that.' }] }),
  truncate: () => ({
    ...say('There are three reasons, and the first is that the'),
    isCutOff: true,
  }),
  invalid: (turn) =>
    nextStep(
      turn,
      [{ type: 'call', name: 'look_up', json: 'field=KASE' }],
      [text('That call went wrong.')],
    ),
  photos: (turn) =>
    nextStep(turn, [call('take_photos')], [text('Those are both ends of the runway.')]),
  artifact: (turn) => nextStep(turn, [call('list_runways')], [text('The list is ready.')]),
  unknown: () => ({
    parts: [text('Before the block.'), { type: 'rare-block' }, text('After the block.')],
  }),
  quota: () => ({ parts: [], quotaError: 'INTERNAL account 4711 has used up its quota.' }),
};
