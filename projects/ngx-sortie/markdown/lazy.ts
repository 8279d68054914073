/** A module that is fetched when first needed, and is at hand synchronously from then on. */
export class Lazy<T> {
  /** The module, once it has arrived. */
  value?: T;
  private loading?: Promise<T>;

  constructor(private readonly fetch: () => Promise<T>) {}

  /** Fetches the module once. After a failure, the next call tries again. */
  load(): Promise<T> {
    return (this.loading ??= this.fetch().then(
      (value) => (this.value = value),
      (error: unknown) => {
        this.loading = undefined;
        throw error;
      },
    ));
  }
}
