// Tools that several graphs share.
import { tool } from 'langchain';
import { z } from 'zod';
import images from '../images.json' with { type: 'json' };

export const lookUp = tool(({ field }) => `${field} is open.`, {
  name: 'look_up',
  description: 'Look up an airfield.',
  schema: z.object({ field: z.string() }),
});

export const add = tool(({ a, b }) => String(a + b), {
  name: 'add',
  description: 'Add two numbers.',
  schema: z.object({ a: z.number(), b: z.number() }),
});

export const takePhotos = tool(
  () => [
    { type: 'text', text: 'The north end:' },
    { type: 'image', data: images.red, mimeType: 'image/png' },
    { type: 'text', text: 'The south end:' },
    { type: 'image', data: images.blue, mimeType: 'image/png' },
  ],
  { name: 'take_photos', description: 'Photograph both ends of the runway.', schema: z.object({}) },
);

export const listRunways = tool(
  () => ['Found 1 runway.', { runways: [{ name: '15/33', feet: 8006 }] }],
  {
    name: 'list_runways',
    description: 'List the runways.',
    schema: z.object({}),
    responseFormat: 'content_and_artifact',
  },
);
