import { bootstrapApplication, type BootstrapContext } from '@angular/platform-browser';
import { provideServerRendering } from '@angular/platform-server';
import { App, providers } from './app';

export default (context: BootstrapContext) =>
  bootstrapApplication(App, { providers: [providers, provideServerRendering()] }, context);
