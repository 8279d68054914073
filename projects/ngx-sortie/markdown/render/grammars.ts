import { common, createLowlight } from 'lowlight';

/** A highlighter for the common languages. Importing it by name leaves the others unbundled. */
export const lowlight = createLowlight(common);
