// Serves a graph: `npx tsx main.ts FILE:EXPORT PORT DATABASE`.
import { pathToFileURL } from 'node:url';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import express from 'express';
import { createRouter } from './routes.js';
import type { Graph } from './run.js';

const [name = '', port = '', database = ''] = process.argv.slice(2);
const [file = '', exported = 'graph'] = name.split(':');
const agent = (await import(pathToFileURL(file).href))[exported];
// LangChain's agents wrap their graph.
const graph: Graph = agent.graph ?? agent;
graph.checkpointer = SqliteSaver.fromConnString(database);

express()
  .use(createRouter(graph))
  .listen(Number(port), '127.0.0.1', (error) => {
    if (error) throw error;
    console.log(`Listening on http://127.0.0.1:${port}`);
  });
