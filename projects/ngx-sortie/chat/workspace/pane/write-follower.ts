import type { Workspace } from '../workspace';

/** Opens each file that a turn writes, until the reader closes the pane or opens a file. */
export class WriteFollower {
  /** What was last opened in this turn. Anything else in its place is the reader's doing. */
  private opened: ReturnType<Workspace['opening']> = null;

  constructor(private readonly workspace: Workspace) {}

  /** Takes the file that is being worked on, or `undefined` between turns. */
  follow(path: string | undefined): void {
    if (path === undefined) this.opened = null;
    else if (!this.opened || this.opened === this.workspace.opening()) {
      this.opened = { path, isAsked: false };
      this.workspace.opening.set(this.opened);
    }
  }
}
