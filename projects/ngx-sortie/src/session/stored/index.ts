// What a session loads lazily, and only if its transport has an id.
export { Seen } from './seen';
export { StoredWork } from './stored-work';
