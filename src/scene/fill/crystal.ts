// Triangular lattices that meet themselves across both edges of a periodic box, with no vacancy. Most counts have no
// such lattice with rows along an edge, but all have tilted ones.
import type { Places, Space } from './space.js';

/** A site's area at spacing 1. */
const SITE = Math.sqrt(3) / 2;
/** Widths are tried up to this share, and this many spacings, from the one that is wanted. */
const WIDTH_SHARE = 0.3;
const WIDTH_SPACINGS = 12;
/** A lattice that is sheared less than this has the pressure of a perfect one to 0.1%. */
const SLIGHT_SHEAR = 0.002;
/** A few small counts have none that is sheared less than this, and get a square. */
const MOST_SHEAR = 0.1;
/** One side over the other. */
const LONGEST_BOX = 2.5;

/** The box's width and height, in steps along two rows of the lattice that make 60 degrees. */
export interface Crystal {
  across: [number, number];
  up: [number, number];
}

const dot = ([a, b]: number[], [c, d]: number[]): number => a * c + b * d + (a * d + b * c) / 2;
const countOf = ({ across: [a, b], up: [c, d] }: Crystal): number => a * d - b * c;
const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));

/** Those of `count` sites for boxes whose width over their height is about `aspect`. */
function crystalsNear(count: number, aspect: number): Crystal[] {
  const width = Math.sqrt(count * SITE * aspect);
  const leeway = Math.min(WIDTH_SHARE * width + 1, WIDTH_SPACINGS);
  const crystals: Crystal[] = [];
  for (let b = 0; b <= (width + leeway) / Math.sqrt(3); b++) {
    const stepsTo = (length: number): number =>
      Math.sqrt(Math.max(0, length * length - 0.75 * b * b)) - b / 2;
    for (let a = Math.max(1, b, Math.ceil(stepsTo(width - leeway))); a <= stepsTo(width + leeway); a++) {
      // The site nearest to where a square corner would put the height.
      const stretch = count / 2 / dot([a, b], [a, b]);
      const up: Crystal['up'] = [-Math.round(stretch * (a + 2 * b)), Math.round(stretch * (2 * a + b))];
      if (countOf({ across: [a, b], up }) === count) crystals.push({ across: [a, b], up });
    }
  }
  return crystals;
}

/** Width over height of a box, as square as may be, that so many discs fill with a crystal. */
export function aspectOfCrystal(count: number): number {
  const fits = crystalsNear(count, 1).map(({ across, up }) => {
    const aspect = Math.sqrt(dot(across, across) / dot(up, up));
    const shear = Math.max(SLIGHT_SHEAR, Math.abs(dot(across, up)) / count / SITE);
    return { aspect, shear, length: Math.max(aspect, 1 / aspect) };
  });
  const best = fits
    .filter(({ length, shear }) => length < LONGEST_BOX && shear < MOST_SHEAR)
    .sort((a, b) => a.shear - b.shear || a.length - b.length);
  return best[0]?.aspect ?? 1;
}

/** Between nearest sites, once the crystal is stretched to fill the space. */
function spacingOf(crystal: Crystal, { x, y }: Space): number {
  const [[a, b], [c, d]] = [crystal.across, crystal.up];
  let [short, long] = [
    [d * x.size, -b * y.size],
    [-c * x.size, a * y.size],
  ];
  const square = ([across, up]: number[]): number => across * across + up * up;
  // Gauss's reduction: it shortens one step between sites by the other, until neither gets shorter.
  for (;;) {
    const times = Math.round((short[0] * long[0] + short[1] * long[1]) / square(short));
    long = [long[0] - times * short[0], long[1] - times * short[1]];
    if (square(long) >= square(short)) return Math.sqrt(square(short)) / countOf(crystal);
    [short, long] = [long, short];
  }
}

/** The one whose nearest sites are farthest apart, in a space that wraps both ways. */
export function widestCrystal(space: Space, count: number): (Crystal & { spacing: number }) | undefined {
  return crystalsNear(count, space.x.size / space.y.size)
    .map((crystal) => ({ ...crystal, spacing: spacingOf(crystal, space) }))
    .sort((a, b) => b.spacing - a.spacing)[0];
}

/** As fractions of the width and the height. */
export function sitesOf(crystal: Crystal): Places {
  const [[a, b], [c, d], count] = [crystal.across, crystal.up, countOf(crystal)];
  const [x, y] = [new Float64Array(count), new Float64Array(count)];
  const wrapped = (steps: number): number => steps / count - Math.floor(steps / count);
  // Each row winds round the box until it meets itself.
  const rows = divisor(d, b);
  for (let row = 0, site = 0; row < rows; row++) {
    for (let step = 0; step < count / rows; step++, site++) {
      x[site] = wrapped(step * d - row * c);
      y[site] = wrapped(row * a - step * b);
    }
  }
  return { x, y };
}
