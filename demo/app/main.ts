import { provideBrowserGlobalErrorListeners } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { provideRouter, type Routes } from '@angular/router';
import { Shell } from './shell/shell';

const routes: Routes = [
  { path: '', title: 'Dispatch desk', loadComponent: () => import('./pages/langgraph-page') },
  {
    path: 'tanstack',
    title: 'TanStack desk',
    loadComponent: () => import('./pages/tanstack-page'),
  },
  { path: 'popup', title: 'Operations board', loadComponent: () => import('./pages/popup-page') },
  { path: 'gallery', loadChildren: () => import('./gallery/routes') },
  { path: '**', redirectTo: '' },
];

void bootstrapApplication(Shell, {
  providers: [provideBrowserGlobalErrorListeners(), provideRouter(routes)],
});
