// What governs a step, in whole numbers. scene/parameters.ts derives it from the user's settings.
import type { Box } from '../core/box.js';
import { FORCE_COLUMNS, RESTING_COLUMNS, type HiddenName } from '../core/columns.js';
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
  /** Once there are bonds, in the user's units: the most stiffness on one disc, and the most energy that one began with. */
  bonds?: { stiffness: number; energy: number };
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
  /** The force that holds a disc which touches, in the units of `Ranged`, and the gap at which it has faded. */
  cohesion: number;
  cohesionRange: number;
  /** The least speed at which a disc leaves. */
  kick: number;
  /** A bit for each type that it lets through. */
  passes: number;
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
  /** Of a wall that the discs push, shifted down by `massShift` to 24 bits. 0 for any other. */
  mass: number;
  massShift: number;
  /** Were it as long as the box, its pressure would add `push` times `pushShare` / ONE to its speed in a step. */
  push: number;
  pushShare: number;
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
  /** What torques on its obstacle are taken about. */
  pivotX: number;
  pivotY: number;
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
  pivotX?: number;
  pivotY?: number;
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

/** A force between two discs, tabulated: see forces/table.ts. */
export interface Table {
  /** Where its entries begin in `Ranged.tables`. */
  table: number;
  /** It is 0 where there is no table. */
  cutoff: number;
  /** The leading zeros of the cutoff, and its `squareOf`. */
  zeros: number;
  limit: number;
}

/** What happens between two types, the lower first. */
export interface Interaction extends Table {
  types: readonly [number, number];
  /** The place in `surfaces`, or PASSING. */
  surface: number;
  /** No source puts a disc nearer than this to one of the other type. */
  core: number;
  /** The types after a reaction, its chance in units of ONE, and the least `impactOf` that starts it. */
  become: readonly [number, number];
  chance: number;
  leastImpact: number;
}

/** Forces at a distance. Each is kept as the speed that it gives `forceMass` in a time that goes with the units. */
export interface Ranged {
  forceMass: number;
  /** The shares of that speed which come before the move and after the contacts, in units of ONE. */
  early: number;
  late: number;
  /** How far apart the rims of a pair may be that has a force. It is left out where only bonds have any. */
  reach?: number;
  tables: Int32Array<ArrayBuffer>;
  /** The longest of any surface. */
  cohesionRange: number;
}

/** Drives the discs of one type along their angles. */
export interface Propulsion {
  type: number;
  /** In a step the lightest disc gains `push` times `share` / ONE. */
  push: number;
  share: number;
  /** The widest random turn in a step, in units of 8 radians over ONE. */
  wobble: number;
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
  /** Once a run has had any. */
  ranged?: Ranged;
  /** The most that the thermostat adds to a speed of the lightest disc in a step. */
  noise: number;
  propulsion: Propulsion[];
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
  /** The mass of the lightest disc, and its massRoot(). */
  lightest: number;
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

export const reacts = ({ interactions }: StepParameters): boolean =>
  interactions.some(({ chance }) => chance > 0);

/** The hidden columns that a step needs, beside those of every run in its box. */
export const hiddenColumnsFor = (params: StepParameters): HiddenName[] => [
  ...([...params.surfaces, ...params.walls].some(({ rests }) => rests) ? RESTING_COLUMNS : []),
  ...(params.ranged ? FORCE_COLUMNS : []),
  ...(reacts(params) ? (['claim'] as const) : []),
];

/** Whether the discs push any wall: see surfaces/pistons.ts. */
export const hasPistons = ({ walls }: StepParameters): boolean => walls.some(({ mass }) => mass > 0);

/** Whether a step must note where each disc began it. Soft contacts push none, so for obstacles its velocity tells. */
export const notesStarts = ({ obstacles, bodies, sinks, law }: StepParameters): boolean =>
  sinks.length > 0 || (law.isInstant && (obstacles !== undefined || bodies.length > 0));

/** Whether anything follows the contacts of a step. */
export const needsFinish = (params: StepParameters): boolean =>
  !params.law.isInstant || notesStarts(params) || exchangesDiscs(params);

/** The place in `interactions` of what two types have of their own, or -1. */
export function interactionOf({ interactions }: StepParameters, a: number, b: number): number {
  for (let k = 0; k < interactions.length; k++)
    if (interactions[k].types[0] === Math.min(a, b) && interactions[k].types[1] === Math.max(a, b)) return k;
  return -1;
}

/** The surface between discs of two types, as its place in `surfaces`, or PASSING. */
export function surfaceBetween(params: StepParameters, a: number, b: number): number {
  const place = interactionOf(params, a, b);
  return place < 0 ? 0 : params.interactions[place].surface;
}
