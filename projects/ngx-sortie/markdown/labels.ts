import { InjectionToken } from '@angular/core';

/** The strings that markdown adds to the text it is given. */
export interface MarkdownLabels {
  /** The button of a code block. */
  readonly copy: string;
  /** That button, just after copying. */
  readonly copied: string;
  /** Names a code block, and heads one that states no language. */
  readonly code: string;
  /** Names the scrolling area around a table. */
  readonly table: string;
  /** Names the scrolling area around a displayed formula. */
  readonly formula: string;
  /** Names the checkbox of a task list's item. */
  readonly task: string;
  /** Stands in for an image that is not loaded. */
  readonly image: string;
  /** Heads a `<details>` that has no summary. */
  readonly details?: string;
  /** Names the picture of a diagram. */
  readonly diagram?: string;
}

/** The labels in English. */
export const DEFAULT_MARKDOWN_LABELS: Required<MarkdownLabels> = {
  copy: 'Copy',
  copied: 'Copied',
  code: 'Code',
  table: 'Table',
  formula: 'Formula',
  task: 'Task',
  image: 'Image',
  details: 'Details',
  diagram: 'Diagram',
};

/** Provide this to translate the strings of `<sortie-markdown>`. */
export const MARKDOWN_LABELS = new InjectionToken<MarkdownLabels>('MARKDOWN_LABELS', {
  factory: () => DEFAULT_MARKDOWN_LABELS,
});
