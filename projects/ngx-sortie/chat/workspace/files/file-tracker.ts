import { computed, type Signal } from '@angular/core';
import {
  isUnfinished,
  type Message,
  type Subagent,
  type ToolCall,
  type Transcript,
} from 'ngx-sortie';
import { argumentsOf, textArgument } from '../../tool-call/deep-agent-tools';
import { statusOf } from '../../tool-call/outcome';
import type { AgentFile, FileVersion } from './agent-file';
import { isInternal, nameOf } from './paths';
import { rooted } from './rooted';
import { toVersions, type Change } from './versions';
import { readFiles } from './virtual-file';

/** A transcript, with its status if it is an agent's or a subagent's. */
type Source = Transcript & { readonly status?: Signal<string> };

const CHANGING_TOOLS = ['write_file', 'edit_file', 'delete'];

/** Works out an agent's files from its state and from the calls of it and its subagents. */
export class FileTracker {
  private readonly stored = computed(() => this.source().state()['files']);
  private readonly isRunning = computed(() => this.source().status?.() === 'running');
  private readonly changes = computed(() => changesIn(this.source().messages()), {
    equal: sameCalls,
  });
  private readonly done = computed(
    () => this.changes().filter(({ call }) => statusOf(call) === 'complete'),
    { equal: sameCalls },
  );
  private readonly unfinished = computed(() =>
    this.changes().filter(({ call }) => call.name === 'write_file' && isUnfinished(call.status())),
  );
  private readonly changesInTurn = computed(() => {
    const messages = this.isRunning() ? this.source().messages() : [];
    return changesIn(messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1));
  });
  /** Kept apart from the drafts, so that no edit is played again while a file streams. */
  private readonly saved = computed(() => {
    const stored = new Map(readFiles(this.stored()).map((file) => [rooted(file.path), file]));
    const changes = byPath(this.done());
    const files = new Map<string, AgentFile>();
    for (const path of new Set([...stored.keys(), ...changes.keys()])) {
      const file = stored.get(path);
      const body = file && { encoding: file.encoding, content: file.content };
      const versions = toVersions(changes.get(path) ?? [], body, this.isRunning());
      const last = versions.pop();
      if (last) files.set(path, toFile(file?.path ?? path, versions, last, 'saved'));
    }
    return files;
  });

  /** Every file, by path, including those that are being written. */
  readonly files: Signal<readonly AgentFile[]> = computed(() => {
    const files = new Map(this.saved());
    for (const change of this.unfinished()) {
      const [path, content] = [pathOf(change.call), textArgument(change.call, 'content')];
      if (path === undefined || content === undefined) continue;
      const old = files.get(path);
      const status = change.call.status() === 'pending' ? 'writing' : 'unsaved';
      const draft = { ...change, encoding: 'utf-8', content } as const;
      files.set(path, toFile(old?.path ?? path, old?.versions ?? [], draft, status));
    }
    return [...files.values()].sort((a, b) => a.path.localeCompare(b.path));
  });

  /** The file that the running turn wrote or edited last. */
  readonly activePath: Signal<string | undefined> = computed(() => {
    const calls = new Set(this.changesInTurn().map(({ call }) => call));
    const written = new Map(this.files().map((file) => [file.call, file]));
    return [...calls].map((call) => written.get(call)).findLast((file) => file && !file.isInternal)
      ?.path;
  });

  /** The restored subagents whose calls, and so whose versions, are not here yet. */
  readonly unloaded: Signal<readonly Subagent[]> = computed(() => unloadedIn(this.source()));

  constructor(private readonly source: Signal<Source>) {}
}

function changesIn(messages: readonly Message[], subagent?: Subagent): Change[] {
  return messages
    .flatMap((message) => message.parts())
    .flatMap((part): Change[] => {
      if (part.type === 'subagent') return changesIn(part.messages(), part);
      if (part.type !== 'tool-call') return [];
      if (CHANGING_TOOLS.includes(part.name)) return [{ call: part, subagent }];
      return part.work().flatMap((work) => changesIn(work.messages(), work));
    });
}

function unloadedIn(transcript: Transcript): Subagent[] {
  return [...transcript.subagents().values()].flatMap((subagent) =>
    ['loaded', 'unavailable'].includes(subagent.loadState()) ? unloadedIn(subagent) : [subagent],
  );
}

/** The changes to each file since it, or a folder above it, was last deleted. */
function byPath(changes: readonly Change[]): Map<string, Change[]> {
  const groups = new Map<string, Change[]>();
  for (const change of changes) {
    const path = pathOf(change.call);
    if (path === undefined) continue;
    if (change.call.name === 'delete') {
      const folder = path.replace(/\/?$/, '/');
      for (const each of groups.keys()) if (`${each}/`.startsWith(folder)) groups.delete(each);
    } else groups.set(path, [...(groups.get(path) ?? []), change]);
  }
  return groups;
}

/** The path that a call names, once that is whole. */
function pathOf(call: ToolCall): string | undefined {
  const path = textArgument(call, 'file_path');
  const isCut =
    call.status() === 'pending' && Object.keys(argumentsOf(call)).at(-1) === 'file_path';
  return path && !isCut ? rooted(path) : undefined;
}

function toFile(
  path: string,
  earlier: readonly FileVersion[],
  last: FileVersion,
  status: AgentFile['status'],
): AgentFile {
  const versions = [...earlier, last];
  return {
    ...last,
    path,
    name: nameOf(path),
    status,
    isInternal: isInternal(path),
    versions,
  };
}

function sameCalls(a: readonly Change[], b: readonly Change[]): boolean {
  return a.length === b.length && a.every(({ call }, index) => call === b[index]?.call);
}
