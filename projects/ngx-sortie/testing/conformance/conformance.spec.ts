/** @jest-environment node */
import { testTransportConformance } from 'ngx-sortie/testing';
import { memoryBackend } from './fixtures/memory-backend';

describe('a backend that conforms', () => {
  testTransportConformance({
    it,
    provide: (options) => memoryBackend().provide(options),
    without: ['restore'],
  });
});

it("fails a backend that leaks a child's text into the root, and shows what it saw", async () => {
  const tests = new Map<string, () => Promise<void>>();
  testTransportConformance({
    it: (name, test) => tests.set(name, test),
    provide: (options) => memoryBackend({ leaks: true }).provide(options),
  });
  await expect(tests.get("nests a subagent's subagent in its card")!()).rejects.toThrow(
    /should be[^]*" {4}assistant: Quick done."[^]*but is[^]*"assistant: Quick done/,
  );
});
