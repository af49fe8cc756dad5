// What governs a step, in whole numbers. scene/parameters.ts derives it from the user's settings.
import type { Box } from '../core/box.js';
import type { Contact, ContactLaw } from './law.js';

/** What no event can change. */
export interface Setup {
  box: Box;
  seed: number;
  skin: number;
  /** Of the stochastic method. */
  cellSize: number;
  contact: Contact;
  /** The `dt` that the scene gave, if any, in its own units. Resting contacts stay tuned for it. */
  startingDt?: number;
  /** Of soft contacts: see `mostContactsAtOnce` in scene/laws/soft.ts. */
  contactsAtOnce?: number;
}

/** How a kind of contact answers. */
export interface Surface {
  /** In units of ONE. */
  restitution: number;
  /** Whether a hard contact that lasts comes to rest: see hard/sag.ts. */
  rests: boolean;
  /** Of soft contacts, in units of ONE: the force for each speed, normal and tangential. */
  damping: number;
  slipDamping: number;
  /** The most that the damping may pull, over twice the spring's force. It is 0 but for the lowest restitutions. */
  pull: number;
  /** Likewise their coefficients, over ROUGHEST. */
  friction: number;
  rollingFriction: number;
}

/**
 * The springs of soft contacts. A force is kept as the relative speed that it gives in the longest step that the
 * contact time allows, so that a spring means the same when `dt` changes. Fractions are in units of ONE.
 */
export interface Softness {
  /** This step over that longest one. It is even. */
  share: number;
  /** The elastic force is the overlap, up to `deepest`, times the whole number `gain` and the fraction `stiffness`. */
  deepest: number;
  gain: number;
  stiffness: number;
  /** An overlap, up to `shallow`, times `perStep` is the speed that makes it in a step. */
  shallow: number;
  perStep: number;
  /** The fractions of a closing speed and of a slip that a step adds to their springs. */
  pressRate: number;
  shearRate: number;
  /** The force of the overlap that the rounding of places can make. */
  rounding: number;
  /** A step lets this fraction of an overlap that no approach explains into the spring, and as much of `leastEased`. */
  easing: number;
  leastEased: number;
  /** A spring of a rough contact that moves more slowly is at rest. */
  restingSpeed: number;
}

/** That of a wall or an obstacle. */
export interface Face extends Surface {
  heated: boolean;
  /** sqrt(T / m) of the lightest disc. */
  thermalSpeed: number;
}

export interface Wall extends Face {
  /** Discs pass it, and are then removed. */
  open: boolean;
  /** Its speed along itself. */
  slide: number;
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
  /** The same in a look-back. */
  strengthBack: number;
}

/** All points within `radius` of a segment that starts at (x, y). A circle has no length. */
export interface Capsule {
  x: number;
  y: number;
  directionX: number;
  directionY: number;
  length: number;
  radius: number;
  /** The index of its obstacle, and its place in `surfaces`. */
  obstacle: number;
  surface: number;
}

/** Where a capsule lies. */
export type Pose = Pick<Capsule, 'x' | 'y' | 'directionX' | 'directionY'>;

/** A segment with a radius, by its ends. */
export interface Shape {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  radius: number;
  obstacle?: number;
  surface?: number;
}

/** An obstacle that moves or holds discs inside. Only the host reads it, so fractions count. Times are in `dt`'s units. */
export interface Body {
  /** As they stood when it was set. */
  shapes: Shape[];
  hollow: boolean;
  pivot: readonly [number, number];
  velocity: readonly [number, number];
  turnsPerTime: number;
  amplitude: readonly [number, number];
  swingsPerTime: number;
}

/** An emitter or an inflow. Only the host reads it, so fractions count. */
export interface Source {
  /** A wall's side, or 4 plus an emitter's index. */
  number: number;
  /** Of an emitter: x0, y0, x1, y1. */
  region?: readonly number[];
  /** Discs in one of `dt`'s units, and the most that it ever makes. */
  rate: number;
  limit: number;
  /** It makes its discs in every so many steps, and then tries so many places. */
  every: number;
  tries: number;
  velocity: readonly [number, number];
  /** In units of mass times speed squared. */
  temperature: number;
  /** The smallest and the largest. */
  radius: readonly [number, number];
  /** Of those two. Where they differ, the mass goes with the area. */
  mass: readonly [number, number];
  type: number;
}

/** For two types, the lower first: the place in `surfaces`, or PASSING. */
export interface Interaction {
  types: readonly [number, number];
  surface: number;
}

/** Discs of two such types pass through each other. */
export const PASSING = -1;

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
  cellWidth: number;
  cellHeight: number;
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
  law: ContactLaw;
  box: Box;
  /** A disc moves by velocity * dt / ONE in a step. */
  dt: number;
  /** Change of velocity in a step. The clock dithers its fraction. */
  gravity: readonly [number, number];
  /** The share of its speed that a disc loses in a step, in units of ONE. The clock dithers its fraction. */
  drag: number;
  /** Between discs, and against obstacles. */
  discs: Surface;
  /** The first is `discs`. The others are those of obstacles and interactions with settings of their own. */
  surfaces: Face[];
  interactions: Interaction[];
  /** Where contacts are soft. */
  soft?: Softness;
  /** A resting contact's spring gives in a step the speed of its sag, times the whole `gain` and `stiffness` / ONE. */
  gain: number;
  stiffness: number;
  /** The same for a step that is not cut short. */
  fullStiffness: number;
  deepestSag: number;
  /** How far an overlap that no approach explains parts in a step. */
  parting: number;
  /** One up to this stays where the pull opposes that, since lifting a disc adds energy. */
  slop: number;
  /** How far back in time a contact is traced, in the units of `dt`. */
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
  /** Those that stand still. */
  obstacles: CapsuleMap | undefined;
  bodies: Body[];
  /** Of both kinds. */
  obstacleCount: number;
  /** No disc is larger. */
  largestRadius: number;
  sources: Source[];
  /** Whether a new disc needs a free place. Stochastic discs may overlap. */
  needsRoom: boolean;
  /** Each is x0, y0, x1, y1. */
  sinks: (readonly number[])[];
  /** Steps between samples of the energy, from which comes the mean temperature. */
  sampleEvery: number;
  /** See laps.ts. */
  countLapsEvery: number;
  sampling: Sampling;
}

/** Whether steps add or remove discs. */
export const exchangesDiscs = ({ sources, sinks, walls }: StepParameters): boolean =>
  sources.length + sinks.length > 0 || walls.some(({ open }) => open);

/** Whether any contact can come to rest, so that the discs need the columns of hard/sag.ts. */
export const comesToRest = ({ surfaces, walls }: StepParameters): boolean =>
  [...surfaces, ...walls].some(({ rests }) => rests);

/** Whether a step must note where each disc began it. Soft contacts push none, so for obstacles its velocity tells. */
export const notesStarts = ({ obstacles, bodies, sinks, law }: StepParameters): boolean =>
  sinks.length > 0 || (law.isInstant && (obstacles !== undefined || bodies.length > 0));

/** Whether anything follows the contacts of a step. */
export const needsFinish = (params: StepParameters): boolean =>
  !params.law.isInstant || notesStarts(params) || exchangesDiscs(params);

/** The surface between discs of two types, as its place in `surfaces`, or PASSING. */
export function surfaceBetween({ interactions }: StepParameters, a: number, b: number): number {
  for (const { types, surface } of interactions)
    if (types[0] === Math.min(a, b) && types[1] === Math.max(a, b)) return surface;
  return 0;
}
