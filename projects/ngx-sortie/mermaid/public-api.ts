export { provideMermaid } from './provide-mermaid';
