export {
  provideMarkdownFence,
  provideMarkdownLink,
  type MarkdownComponent,
  type MarkdownFence,
  type MarkdownLink,
} from './custom-views';
export { fencedCode } from './fenced-code';
export { injectHighlighter, type CodeToken, type Highlighter } from './highlighter';
export { injectImagePolicy, provideMarkdown, type MarkdownOptions } from './image-policy';
export { DEFAULT_MARKDOWN_LABELS, MARKDOWN_LABELS, type MarkdownLabels } from './labels';
export { MARKDOWN_LINK_HANDLER, type MarkdownLinkHandler } from './link-handler';
export { Markdown, preloadMarkdown } from './markdown';
