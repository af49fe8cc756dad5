import type { Dice } from '../../core/random.js';
import type { Crowd } from './crowd.js';
import { placeAlong, wayOut, type Places, type Space } from './space.js';

const TRIES_A_DISC = 40;
/** Few enough for the cells that they look at to stay in the cache. */
const DISCS_A_BAND = 256;

/** How many of `count` random heights fall in each of some equal bands. */
function countByBand(count: number, dice: Dice): Int32Array {
  const bands = new Int32Array(Math.ceil(count / DISCS_A_BAND));
  for (let k = 0; k < count; k++) bands[Math.floor(dice.uniform() * bands.length)]++;
  return bands;
}

/** Drops each disc at random until it lands free. This is closest to a real gas, and jams near packing 0.5. */
export function scatter(crowd: Crowd, dice: Dice): Places | undefined {
  const { space, radii, x, y } = crowd;
  const waiting = new Int32Array(radii.length);
  for (let i = 0; i < waiting.length; i++) waiting[i] = i;
  let count = waiting.length;
  for (let tries = TRIES_A_DISC * count + 5000; count > 0 && tries > 0;) {
    tries -= count;
    let left = 0;
    // Each round sweeps upward band by band, so that it reads memory in order. It starts at a random height, or a
    // large disc would always be tried at the same.
    const [first, bands] = [dice.uniform(), countByBand(count, dice)];
    for (let band = 0, k = 0; band < bands.length; band++) {
      for (const end = k + bands[band]; k < end; k++) {
        const i = waiting[k];
        x[i] = placeAlong(space.x, radii[i], dice.uniform());
        const height = first + (band + dice.uniform()) / bands.length;
        y[i] = placeAlong(space.y, radii[i], height < 1 ? height : height - 1);
        if (crowd.overlaps(i) || wayOut(space, x[i], y[i], radii[i])) waiting[left++] = i;
        else crowd.insert(i);
      }
    }
    count = left;
  }
  return count === 0 ? crowd : undefined;
}

/** Drops each disc at random, clear of the blockers but with no eye for the other discs. */
export function sprinkle(space: Space, radii: Int32Array, dice: Dice): Places | undefined {
  const [x, y] = [new Float64Array(radii.length), new Float64Array(radii.length)];
  for (let i = 0, tries = TRIES_A_DISC * radii.length + 5000; i < radii.length; tries--) {
    if (tries === 0 || Math.min(space.x.size, space.y.size) < 2 * radii[i]) return undefined;
    x[i] = placeAlong(space.x, radii[i], dice.uniform());
    y[i] = placeAlong(space.y, radii[i], dice.uniform());
    if (!wayOut(space, x[i], y[i], radii[i])) i++;
  }
  return { x, y };
}
