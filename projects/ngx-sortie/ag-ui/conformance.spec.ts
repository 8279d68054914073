/** @jest-environment node */
import { provideAgUiAgent } from 'ngx-sortie/ag-ui';
import { testTransportConformance } from 'ngx-sortie/testing';
import { MemoryStorage } from './fixtures/memory-storage';
import { useServers } from './fixtures/servers';

describe('AG-UI on a TanStack AI server', () => {
  const urls = useServers();
  const storage = new MemoryStorage();

  testTransportConformance({
    it,
    provide: (options) =>
      provideAgUiAgent({
        ...options,
        url: `${urls.conformance}/chat`,
        cancelUrl: `${urls.conformance}/cancel`,
        storage,
      }),
  });
});
