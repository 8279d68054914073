import { Hono } from 'hono';
import { providerModel } from './roles.js';

/** Tells the page which model and server answer it. */
export const app = new Hono().get('/desk', (context) =>
  context.json({ model: providerModel ?? 'built-in', server: 'typescript' }),
);
