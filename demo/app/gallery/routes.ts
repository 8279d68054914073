import type { Routes } from '@angular/router';
import { EXAMPLES } from './examples';
import { GalleryPage } from './gallery-page';

// A route for each example, so that each gets a page and an agent of its own.
export default [
  ...EXAMPLES.map((example) => ({
    path: example.id,
    title: `${example.label} · Gallery`,
    component: GalleryPage,
    data: { example },
  })),
  { path: '**', redirectTo: 'supervisor' },
] satisfies Routes;
