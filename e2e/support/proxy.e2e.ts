import { expect, test } from './test.js';

test('both apps reach the graph server of the chosen language @server', async ({
  request,
  servers,
}) => {
  for (const app of [servers.demo, servers.lab]) {
    const response = await request.get(`${app}/api/desk`);
    expect(await response.json()).toEqual({
      model: 'built-in',
      models: ['built-in', 'built-in-radio'],
      server: servers.language,
    });
  }
});
