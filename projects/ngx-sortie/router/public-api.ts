export * from './thread-in-url';
