import { API_PATH } from './proxy';

/** The source that provides an agent. */
export interface ProviderSource {
  /** The import that it needs. */
  readonly statement: string;
  /** The component's `providers`. */
  readonly list: string;
}

/** An agent on the LangGraph server behind the proxy. */
export function langGraphProvider(assistant: string): ProviderSource {
  return {
    statement: "import { provideAgent } from 'ngx-sortie/langgraph';",
    list: `[provideAgent({ apiUrl: '${API_PATH}', assistantId: ${quote(assistant)} })]`,
  };
}

/** An agent on an AG-UI endpoint, whose origin is behind the proxy. */
export function agUiProvider({ pathname, search }: URL): ProviderSource {
  return {
    statement: "import { provideAgUiAgent } from 'ngx-sortie/ag-ui';",
    list: `[
    provideAgUiAgent({
      url: ${quote(API_PATH + pathname + search)},
      // The browser keeps threads for this owner. Once people sign in, give it the user's id.
      owner: 'local-user',
    }),
  ]`,
  };
}

function quote(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;
}
