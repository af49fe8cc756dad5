// What governs a step, in whole numbers. scene/parameters.ts derives it from the user's settings.
import type { Box } from './box.js';
import type { Rules } from './rules.js';

/** How a kind of contact answers. */
export interface Surface {
  /** In units of ONE. */
  restitution: number;
  /** Below this closing speed a contact is resting; 0 where none is. */
  restingSpeed: number;
}

export interface Wall extends Surface {
  heated: boolean;
  /** sqrt(T / m) of the lightest disc. */
  thermalSpeed: number;
  /** Inward movement in a step, and the swing; fractions count, since only the clock reads them. */
  advance: number;
  amplitude: number;
  turnsPerStep: number;
}

export interface Force {
  x: number;
  y: number;
  radius: number;
  /** Outward change of speed in a step, at the centre: this, rounded up in size, times `share` / ONE. */
  strength: number;
  share: number;
}

/** All points within `radius` of a segment that starts at (x, y). A circle has no length. */
export interface Capsule {
  x: number;
  y: number;
  directionX: number;
  directionY: number;
  length: number;
  radius: number;
}

/** Capsules by square cell: cell c has the entries from starts[c] up to starts[c + 1]. */
export interface CapsuleMap {
  /** A cell lists every capsule that comes this near. */
  margin: number;
  cellSize: number;
  columns: number;
  starts: Uint32Array;
  entries: Capsule[];
}

/** Turns a stochastic pair's speed and size into its hazard. */
export interface Sampling {
  kinetic: boolean;
  /** For two of the largest discs, hazard = relative speed * rate / 2^shift. */
  rate: number;
  shift: number;
  /** At most 2^shift / rate: it rules most pairs out before the exact test. */
  speedPerHazard: number;
  largestRadius: number;
  /** Larger discs crowd a cell no more than one of this radius, whose area over a cell's follows, in units of ONE. */
  shareRadius: number;
  largestShare: number;
}

export interface StepParameters {
  rules: Rules;
  box: Box;
  /** A disc moves by velocity * dt / ONE in a step. */
  dt: number;
  /** Change of velocity in a step. The clock dithers its fraction. */
  gravity: readonly [number, number];
  /** Between discs, and against obstacles. */
  discs: Surface;
  /** The overlap that a resting contact may keep. */
  slop: number;
  /** The speed that moves a disc one unit in the step that resting contacts are tuned for. */
  perStep: number;
  /** This step over that one, in units of ONE. So their springs keep their stiffness when `dt` is shortened. */
  springShare: number;
  /** How far back in time a contact is traced, in the units of `dt`. Under rules 1 it is `dt`. */
  lookBack: number;
  /** Change of velocity in that time. */
  gravityBack: readonly [number, number];
  /** A disc that lies this much deeper than a segment's face steps onto it, and does not hit its end. */
  ledge: number;
  /** In the order of SIDES. */
  walls: Wall[];
  /** Walls stop before they come closer than this, on x and on y. */
  narrowest: readonly [number, number];
  /** massRoot() of the lightest disc. */
  lightestRoot: number;
  forces: Force[];
  obstacles: CapsuleMap | undefined;
  sampling: Sampling;
}
