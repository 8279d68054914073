import type { ToolCall } from 'ngx-sortie';

/** The name of one of the library's icons, or the path of a line icon on a 24 by 24 grid. */
export type ToolIcon =
  | 'calendar'
  | 'chart'
  | 'cloud'
  | 'database'
  | 'edit'
  | 'file'
  | 'folder'
  | 'globe'
  | 'list'
  | 'mail'
  | 'search'
  | 'terminal'
  | 'trash'
  | { readonly path: string };

/** What a call's line says in place of the tool's name: words, or words and an icon. */
export type ToolLabel<Call = ToolCall> =
  | string
  | {
      /** The words. A function may read the call's signals. */
      readonly text: string | ((call: Call) => string);
      /** Drawn before the words. */
      readonly icon?: ToolIcon;
    };
