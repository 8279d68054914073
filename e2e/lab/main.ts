import {
  ChangeDetectionStrategy,
  Component,
  signal,
  type Provider,
  type Type,
  type WritableSignal,
} from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { eraseOwner, injectAgent, type Agent } from 'ngx-sortie';
import { provideAgUiAgent } from 'ngx-sortie/ag-ui';
import { Chat } from 'ngx-sortie/chat';
import { provideAgent } from 'ngx-sortie/langgraph';

declare global {
  interface Window {
    agent: Agent;
    /** Read for every request. */
    labHeaders?: Record<string, string>;
    /** The agent's owner. It starts as the one in the options. */
    labOwner: WritableSignal<string | null>;
    eraseOwner: typeof eraseOwner;
    destroyApp(): void;
  }
}

/** The drop-in and nothing else, for tests that choose the agent's options through the URL. */
@Component({
  selector: 'lab-root',
  imports: [Chat],
  template: '<chat />',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class Lab {}

/** `?config=` holds the options as JSON: those of the AG-UI agent if they have a `url`. */
function provideLabAgent(): Provider[] {
  const address = new URL(location.href);
  const config = {
    threadId: address.searchParams.get('thread'),
    onThreadId(id: string | null) {
      if (id) address.searchParams.set('thread', id);
      else address.searchParams.delete('thread');
      history.replaceState(null, '', address);
    },
    headers: () => window.labHeaders ?? {},
    ...JSON.parse(address.searchParams.get('config') ?? '{}'),
  };
  config.owner = window.labOwner = signal(config.owner ?? null);
  return config.url
    ? provideAgUiAgent(config)
    : provideAgent({ apiUrl: '/api', assistantId: 'dispatch', ...config });
}

/** `?page=custom` and `?page=popup` show something other than the bare chat. */
async function loadPage(): Promise<Type<unknown>> {
  const page = new URL(location.href).searchParams.get('page');
  return page ? (await import('./custom-lab'))[page === 'popup' ? 'PopupLab' : 'CustomLab'] : Lab;
}

void loadPage().then(async (page) => {
  const app = await bootstrapApplication(page, { providers: provideLabAgent() });
  window.eraseOwner = eraseOwner;
  window.destroyApp = () => app.destroy();
  window.agent = injectAgent({ injector: app.injector });
});
