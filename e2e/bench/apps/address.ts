/** The agent server: the one in `?api=`, or else the one that serves the page. */
export const API_URL = new URLSearchParams(location.search).get('api') ?? `${location.origin}/api`;
export const ASSISTANT_ID = 'cases';

/** The thread to show, which is the address's fragment. */
export const threadInAddress = (): string => location.hash.slice(1);
