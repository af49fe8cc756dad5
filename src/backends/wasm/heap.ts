// The kernels' memory: room is taken from its end, and the classes of kernels/ are read and written by field name.
import { layouts } from 'virtual:kernels';
import { JostleError, grouped, tooLarge } from '../../core/errors.js';

const PAGE = 2 ** 16;
const MOST_PAGES = 2 ** 16;
/** Kernels read up to 16 words past the end of an array. */
const OVERRUN = 64;
const CACHE_LINE = 128;

/** What a shared memory may grow to: room for a hundred contacts of each disc, and for millions more. */
export const sharedBytesFor = (discs: number): number =>
  Math.min(2 ** 28 + 2 ** 12 * discs, MOST_PAGES * PAGE);

function outOfMemory(bytes: number, isShared: boolean): JostleError {
  const cure = isShared && bytes < MOST_PAGES * PAGE ? 'set threads to 1' : 'use the reference back end';
  return tooLarge(
    `The CPU back end cannot get the ${grouped(Math.ceil(bytes / 2 ** 20))} MiB of memory that this run needs, ` +
      `and never more than 4,096: use fewer discs, spread them out, or ${cure}.`,
  );
}

/** V8 sets 10 GB of addresses aside for every memory, however small. */
const noMemory = (): JostleError =>
  new JostleError(
    'no-memory',
    'WebAssembly gets no memory here: destroy simulations that have ended, ' +
      'and under "ulimit -v" start Node with --disable-wasm-trap-handler.',
  );

export const sizeOf = (layout: string): number => layouts[layout].size;
export const fieldsOf = (layout: string): string[] => Object.keys(layouts[layout].fields);

/** The room that an array takes. */
export const padded = (bytes: number): number => Math.ceil((bytes + OVERRUN) / CACHE_LINE) * CACHE_LINE;

export class Heap {
  readonly memory: WebAssembly.Memory;
  /** All of the memory. Taking room may replace it. */
  words: Int32Array;
  /** Where the next array goes. Setting it back frees all after it. */
  end = 0;

  /** A memory that threads share must name its largest size, for which addresses are set aside at once. */
  constructor(readonly sharedBytes?: number) {
    const sharing = sharedBytes ? { shared: true, maximum: Math.ceil(sharedBytes / PAGE) } : {};
    try {
      this.memory = new WebAssembly.Memory({ initial: 1, ...sharing });
    } catch {
      throw noMemory();
    }
    this.words = new Int32Array(this.memory.buffer);
  }

  /** Returns the address. The room holds zeros, unless it has been used before. */
  take(bytes: number): number {
    const address = this.end;
    this.end += padded(bytes);
    if (this.end > this.words.byteLength) {
      try {
        this.memory.grow(Math.ceil((this.end - this.words.byteLength) / PAGE));
      } catch {
        throw outOfMemory(this.end, this.sharedBytes !== undefined);
      }
      this.words = new Int32Array(this.memory.buffer);
    }
    return address;
  }

  /** Frees all from this address on, and fills it with zeros. */
  clearFrom(address: number): void {
    this.words.fill(0, address / 4);
    this.end = address;
    this.take(0);
  }

  /** Takes room for a copy, or for so many words that begin with one. */
  put(words: Int32Array | Uint32Array, length = words.length): number {
    const address = this.take(4 * length);
    this.words.set(words, address / 4);
    return address;
  }

  /** The same for a list of objects of a class. */
  putAll(layout: string, objects: readonly object[]): number {
    const address = this.take(objects.length * sizeOf(layout));
    this.writeAll(layout, address, objects);
    return address;
  }

  writeAll(layout: string, address: number, objects: readonly object[]): void {
    objects.forEach((object, k) => this.write(layout, address + k * sizeOf(layout), object));
  }

  /** Where a field lies in `words`. */
  placeOf(layout: string, address: number, field: string): number {
    return (address + layouts[layout].fields[field].offset) / 4;
  }

  /** A field of 32 bits, as unsigned. */
  read(layout: string, address: number, field: string): number {
    return this.words[this.placeOf(layout, address, field)] >>> 0;
  }

  /** A signed field of any width, which is left at 0. */
  drain(layout: string, address: number, field: string): bigint {
    const bits = Number(layouts[layout].fields[field].type.slice(1));
    const first = this.placeOf(layout, address, field);
    let value = 0n;
    for (let k = bits / 32 - 1; k >= 0; k--) value = (value << 32n) | BigInt(this.words[first + k] >>> 0);
    this.words.fill(0, first, first + bits / 32);
    return BigInt.asIntN(bits, value);
  }

  /** Writes those of the values that the class has a field for. */
  write(layout: string, address: number, values: object): void {
    const { fields } = layouts[layout];
    for (const [name, value] of Object.entries(values)) {
      if (!fields[name]) continue;
      const at = address + fields[name].offset;
      if (fields[name].type === 'u64') new BigUint64Array(this.memory.buffer, at, 1)[0] = value;
      else if (fields[name].type === 'f32') new Float32Array(this.memory.buffer, at, 1)[0] = value;
      else this.words[at / 4] = value;
    }
  }
}
