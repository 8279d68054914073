import pythonGraph from '../../agents/python/graph.py?text' with { loader: 'text' };
import pythonConfig from '../../agents/python/langgraph.json?text' with { loader: 'text' };
import tanStackAgents from '../../agents/tanstack/agents.ts?text' with { loader: 'text' };
import dispatcher from '../../agents/tanstack/dispatcher.ts?text' with { loader: 'text' };
import graph from '../../agents/typescript/graph.ts?text' with { loader: 'text' };
import config from '../../agents/typescript/langgraph.json?text' with { loader: 'text' };
import runwayPicker from '../cards/runway-picker.ts?text' with { loader: 'text' };
import weatherCard from '../cards/weather-card.ts?text' with { loader: 'text' };
import definition from '../desk/definition.ts?text' with { loader: 'text' };
import type { Server } from '../desk/desk-info';
import workspace from '../desk/workspace.html?text' with { loader: 'text' };
import sidebar from '../desk/sidebar.ts?text' with { loader: 'text' };
import langGraphPage from '../pages/langgraph-page.ts?text' with { loader: 'text' };
import tanStackPage from '../pages/tanstack-page.ts?text' with { loader: 'text' };

interface SourceFile {
  readonly path: string;
  readonly text: string;
}

interface Group {
  readonly title: string;
  readonly files: readonly [SourceFile, ...SourceFile[]];
}

function browser(page: SourceFile): Group {
  return {
    title: 'Browser',
    files: [
      page,
      { path: 'demo/app/desk/workspace.html', text: workspace },
      { path: 'demo/app/desk/sidebar.ts', text: sidebar },
      { path: 'demo/app/desk/definition.ts', text: definition },
      { path: 'demo/app/cards/weather-card.ts', text: weatherCard },
      { path: 'demo/app/cards/runway-picker.ts', text: runwayPicker },
    ],
  };
}

function server(...files: Group['files']): Group {
  return { title: 'Server', files };
}

const langGraph = browser({ path: 'demo/app/pages/langgraph-page.ts', text: langGraphPage });

/** What the Code tab lists for each server. */
export const SOURCES: Record<Server, readonly [Group, Group]> = {
  typescript: [
    langGraph,
    server(
      { path: 'demo/agents/typescript/graph.ts', text: graph },
      { path: 'demo/agents/typescript/langgraph.json', text: config },
    ),
  ],
  python: [
    langGraph,
    server(
      { path: 'demo/agents/python/graph.py', text: pythonGraph },
      { path: 'demo/agents/python/langgraph.json', text: pythonConfig },
    ),
  ],
  tanstack: [
    browser({ path: 'demo/app/pages/tanstack-page.ts', text: tanStackPage }),
    server(
      { path: 'demo/agents/tanstack/dispatcher.ts', text: dispatcher },
      { path: 'demo/agents/tanstack/agents.ts', text: tanStackAgents },
    ),
  ],
};
