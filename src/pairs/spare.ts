/** Up to here memory is kept for good, so that `findPairs` in every frame takes none anew. */
const KEPT_BYTES = 2 ** 25;

/** Memory for the next call to use again. Where it is large, the garbage collector may take it meanwhile. */
export class Spare<T extends object> {
  private kept?: T | WeakRef<T>;

  get value(): T | undefined {
    return this.kept instanceof WeakRef ? this.kept.deref() : this.kept;
  }

  keep(value: T, bytes: number): void {
    this.kept = bytes > KEPT_BYTES ? new WeakRef(value) : value;
  }

  take(): T | undefined {
    const { value } = this;
    this.kept = undefined;
    return value;
  }
}
