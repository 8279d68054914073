export { fencedCode } from './fenced-code';
export { injectImagePolicy, provideMarkdown, type MarkdownOptions } from './image-policy';
export { DEFAULT_MARKDOWN_LABELS, MARKDOWN_LABELS, type MarkdownLabels } from './labels';
export { Markdown, preloadMarkdown } from './markdown';
