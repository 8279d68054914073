import { Hono } from 'hono';
import { defaultModel, modelsFor } from './model-choice.js';

/** Tells the page which server answers it, and which models it may choose. */
export const app = new Hono().get('/desk', (context) =>
  context.json({
    model: defaultModel,
    models: [...modelsFor('dispatch').keys()],
    server: 'typescript',
  }),
);
