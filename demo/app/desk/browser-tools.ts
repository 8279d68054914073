import type { BrowserTool } from 'ngx-sortie';
import { toJSONSchema } from 'zod/mini';
import descriptions from '../../agents/shared/tools.json';
import { desk } from './definition';

/** The tools that live in the page. One runs by itself; `RunwayPicker` answers the other. */
export const browserTools: readonly BrowserTool[] = [
  {
    name: 'get_local_time',
    description: descriptions.get_local_time,
    execute: () => new Date().toLocaleTimeString('en', { timeStyle: 'long' }),
  },
  {
    name: 'choose_runway',
    description: descriptions.choose_runway,
    parameters: toJSONSchema(desk.tools.choose_runway.input),
  },
];
