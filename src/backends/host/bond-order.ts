// The sums of src/measure/bond-order.ts; shaders/measure/sum-bond-order.wgsl is the twin of one round.
import { Direction, magnitude, scale } from '../../core/arithmetic.js';
import { nearest, type Box } from '../../core/box.js';
import { takeCensus, type Discs } from '../../core/discs.js';
import { grouped, tooLarge } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import {
  LEFT_OUT,
  UNSETTLED,
  nearestRound,
  usualReaches,
  type NearestRound,
} from '../../measure/bond-order.js';

const NONE = 2 ** 31 - 1;

/** The nearest discs so far, in order. */
class Six {
  readonly distances = new Int32Array(6);
  readonly indices = new Int32Array(6);

  offer(distance: number, index: number): void {
    const { distances, indices } = this;
    let place = 6;
    for (; place > 0; place--) {
      if (
        distances[place - 1] < distance ||
        (distances[place - 1] === distance && indices[place - 1] < index)
      )
        break;
      if (indices[place - 1] === index) return; // two of the nine cells may share a bin
    }
    for (let k = 5; k > place; k--) {
      distances[k] = distances[k - 1];
      indices[k] = indices[k - 1];
    }
    if (place === 6) return;
    distances[place] = distance;
    indices[place] = index;
  }
}

const unit = new Direction();

function addDirection(psi6: Int32Array, index: number, dx: number, dy: number): void {
  const { x, y } = unit.along(dx, dy);
  const x2 = scale(x, x) - scale(y, y);
  const y2 = 2 * scale(x, y);
  const x3 = scale(x2, x) - scale(y2, y);
  const y3 = scale(x2, y) + scale(y2, x);
  psi6[2 * index] += scale(x3, x3) - scale(y3, y3);
  psi6[2 * index + 1] += 2 * scale(x3, y3);
}

/** Returns how many discs it leaves unsettled. */
function searchRound(
  { x, y }: Discs,
  chosen: Uint32Array,
  box: Box,
  round: NearestRound,
  psi6: Int32Array,
): number {
  const { reach, mask } = round;
  const [[columns, rows], [across, up]] = [round.cells, round.width];
  const binAt = (column: number, row: number): number => (Math.imul(row, columns | 1) + column) & mask;
  const columnOf = (at: number): number => Math.min(columns - 1, (at / across) | 0);
  const rowOf = (at: number): number => Math.min(rows - 1, (at / up) | 0);

  const starts = new Int32Array(mask + 2);
  const sorted = new Int32Array(3 * chosen.length); // x, y and index
  const bins = chosen.map((i) => binAt(columnOf(x[i]), rowOf(y[i])));
  for (const bin of bins) starts[bin]++;
  let pairs = 0;
  chosen.forEach((i, k) => (pairs += psi6[2 * i] === UNSETTLED ? starts[bins[k]] : 0));
  if (pairs > LIMITS.clumpPairs)
    throw tooLarge(
      `The discs lie so close that the bond order would test over ${grouped(LIMITS.clumpPairs)} pairs.`,
    );
  for (let bin = 1; bin < starts.length; bin++) starts[bin] += starts[bin - 1];
  chosen.forEach((i, k) => {
    const at = 3 * --starts[bins[k]];
    sorted[at] = x[i];
    sorted[at + 1] = y[i];
    sorted[at + 2] = i;
  });

  const six = new Six();
  const last = Math.min(6, chosen.length - 1) - 1;
  let unsettled = 0;
  for (let own = 0; own < sorted.length; own += 3) {
    const [ownX, ownY, i] = [sorted[own], sorted[own + 1], sorted[own + 2]];
    if (psi6[2 * i] !== UNSETTLED) continue;
    six.distances.fill(reach);
    six.indices.fill(NONE);
    const [column, row] = [columnOf(ownX) + columns - 1, rowOf(ownY) + rows - 1];
    for (let k = 0; k < 9; k++) {
      const bin = binAt((column + (k % 3)) % columns, (row + ((k / 3) | 0)) % rows);
      for (let other = 3 * starts[bin]; other < 3 * starts[bin + 1]; other += 3) {
        const dx = nearest(box.x, sorted[other] - ownX);
        const dy = nearest(box.y, sorted[other + 1] - ownY);
        const surelyFar = 1.001 * six.distances[5] + 2;
        if (other !== own && dx * dx + dy * dy < surelyFar * surelyFar)
          six.offer(magnitude(dx, dy), sorted[other + 2]);
      }
    }
    if (last >= 0 && six.indices[last] === NONE) {
      unsettled++;
      continue;
    }
    psi6[2 * i] = 0;
    for (let k = 0; k <= last; k++) {
      const j = six.indices[k];
      addDirection(psi6, i, nearest(box.x, x[j] - ownX), nearest(box.y, y[j] - ownY));
    }
  }
  return unsettled;
}

/** Two numbers for each disc. `begun` is what a GPU has settled already. */
export function sumBondOrder(discs: Discs, box: Box, type?: number, begun?: Int32Array): Int32Array {
  const isChosen = (i: number): boolean => type === undefined || discs.type[i] === type;
  const chosen = new Uint32Array(discs.count).map((_, i) => i).filter(isChosen);
  const psi6 =
    begun ??
    new Int32Array(2 * discs.count).map((_, k) => (k & 1 ? 0 : isChosen(k >> 1) ? UNSETTLED : LEFT_OUT));
  const [first, ...later] = usualReaches(box, chosen.length, takeCensus(discs).meanRadius);
  for (
    let reach = first;
    chosen.length > 0;
    reach = Math.min(3 * reach, later.find((next) => next > reach) ?? Infinity)
  )
    if (searchRound(discs, chosen, box, nearestRound(box, chosen.length, reach), psi6) === 0) break;
  return psi6;
}
