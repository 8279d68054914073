import type { BrowserStore } from 'ngx-sortie';
import type { AgUiOptions } from '../options';
import type { Endpoint } from '../requests/endpoint';
import type { Archive } from '../storage/archive';
import { ThreadSaver } from '../storage/thread-saver';
import { BackgroundChildren } from './background-children';
import { RunCommands } from './run-commands';
import { RunSender } from './run-sender';
import { ThreadChannel } from './thread-channel';
import { ThreadTree } from './thread-tree';
import { ThreadView } from './thread-view';

/** What all threads of one owner share. */
export interface ThreadServices {
  readonly options: AgUiOptions;
  readonly endpoint: Endpoint;
  readonly archive: Archive;
  /** Gives locks, and reaches other tabs. */
  readonly browser: BrowserStore;
  /** Aborted when the agent is destroyed, or its owner changes. */
  readonly closed: AbortSignal;
}

/** The parts that work on one thread. */
export interface OpenThread {
  readonly tree: ThreadTree;
  readonly view: ThreadView;
  readonly channel: ThreadChannel;
  readonly sender: RunSender;
  readonly commands: RunCommands;
  readonly background: BackgroundChildren;
}

/** Makes the parts for a thread. Nothing is read yet. */
export function openThread(id: string, services: ThreadServices): OpenThread {
  const { options, endpoint, archive, browser, closed } = services;
  const tree = new ThreadTree(id, new ThreadSaver(id, archive));
  const view = new ThreadView(tree, options);
  const sender = new RunSender(tree, view, endpoint, options);
  return {
    tree,
    view,
    sender,
    channel: new ThreadChannel(id, browser, closed),
    commands: new RunCommands(tree, view, sender, endpoint, options),
    background: new BackgroundChildren(tree, endpoint),
  };
}
