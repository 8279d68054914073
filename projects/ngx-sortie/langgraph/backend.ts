// All that talks to the server is loaded on first use, through this file.
export { Api } from './requests/api';
export { LangGraphConnection } from './thread/connection';
