export { fencedCode } from './fenced-code';
export { injectImagePolicy, provideMarkdown, type MarkdownOptions } from './image-policy';
export { MARKDOWN_LABELS, type MarkdownLabels } from './labels';
export { Markdown, preloadMarkdown } from './markdown';
