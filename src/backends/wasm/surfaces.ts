// Hands the kernels what changes in each step of a run with movers or sources, and takes back what the obstacles got.
import type { ObstacleImpulses } from '../../core/tally.js';
import type { Offer } from '../../physics/sources/births.js';
import type { Blocked } from '../../physics/sources/exchange.js';
import type { Mover } from '../../physics/surfaces/bodies.js';
import { fieldsOf, sizeOf, type Heap } from './heap.js';

/** In the order of the fields in kernels/surfaces/movers.ts, since `heap.write` would take longer than a small scene's step. */
export function writeMovers({ words }: Heap, address: number, movers: Mover[]): void {
  movers.forEach((mover, k) => {
    const { x, y, directionX, directionY, length, radius, obstacle, surface, pivotX, pivotY } = mover;
    const { hollow, vx, vy, turn, span, zone, before } = mover;
    // prettier-ignore
    words.set([
      x, y, directionX, directionY, length, radius, obstacle, surface, pivotX, pivotY, +hollow, vx, vy, turn, span, ...zone,
      before.x, before.y, before.directionX, before.directionY,
    ], (address + k * sizeOf('Mover')) / 4);
  });
}

/** Likewise for kernels/sources/exchange.ts. They lie past the heap's end, and so last until anything takes room. */
export function writeOffers(heap: Heap, offers: Offer[]): { address: number; blocked(): Blocked } {
  const [address, all] = [heap.end, offers.flatMap(({ candidates }) => candidates)];
  const first = address + offers.length * sizeOf('Offer');
  const placeOf = (k: number): number => first + k * sizeOf('Candidate');
  heap.take(placeOf(all.length) - address);
  heap.end = address;
  let count = 0;
  offers.forEach(({ zone, candidates }, k) =>
    heap.words.set(
      [...zone, placeOf(count), placeOf((count += candidates.length))],
      (address + k * sizeOf('Offer')) / 4,
    ),
  );
  all.forEach(({ x, y, radius, type }, k) => heap.words.set([x, y, radius, type, 0], placeOf(k) / 4));
  const blocked = (): Blocked =>
    new Map(all.map((one, k) => [one, heap.read('Candidate', placeOf(k), 'depth')]));
  return { address, blocked };
}

/** Adds the sums of so many obstacles to `impulses`, and leaves them at 0. */
export function drainObstacles(heap: Heap, address: number, count: number, impulses: ObstacleImpulses): void {
  const bytes = sizeOf('ObstacleSums');
  for (let word = address / 4, end = word + (count * bytes) / 4; word < end; word++) {
    if (heap.words[word] === 0) continue;
    const obstacle = Math.floor((4 * word - address) / bytes);
    const sums = fieldsOf('ObstacleSums').map((name) =>
      heap.drain('ObstacleSums', address + obstacle * bytes, name),
    );
    impulses.set(
      obstacle,
      sums.map((sum, k) => sum + (impulses.get(obstacle)?.[k] ?? 0n)),
    );
  }
}
