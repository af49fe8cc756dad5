// The places that emitters and inflows offer in each step. The host draws them for all back ends, and each of those
// then fills the first that have room, as many as are owed: see exchange.ts.
import { clamp, limitSpeed, magnitude, ONE, shorter } from '../../core/arithmetic.js';
import { LIMITS } from '../../core/limits.js';
import { nearest, type Axis, type Span } from '../../core/box.js';
import { decay, errorFunction, logarithm } from '../../core/portable-math.js';
import { Dice, draw, keyOf } from '../../core/random.js';
import type { Clock, Tick } from '../clock.js';
import { PASSING, interactionOf, type Capsule, type Source, type StepParameters } from '../parameters.js';
import type { Mover } from '../surfaces/bodies.js';
import { cellOfMap, lengthwise, sideways } from '../surfaces/obstacles.js';

export type NewDisc = Record<'x' | 'y' | 'vx' | 'vy' | 'radius' | 'mass' | 'type', number>;

/** A place where the surfaces leave room for its source's largest disc, and a velocity for its smallest. */
export type Candidate = Omit<NewDisc, 'mass'>;

/** What one source offers in a step. */
export interface Offer {
  source: Source;
  /** Whether it has just been set, and so owes nothing, and has made nothing towards a limit. */
  isFresh: boolean;
  /** Where its sequence of sizes starts, in 32 bits. */
  firstSize: number;
  /** The discs that fall due in this step, and the most that it may owe. */
  due: number;
  mostOwed: number;
  candidates: Candidate[];
  /** A disc that blocks any of them reaches into it: x0, y0, x1, y1. */
  zone: number[];
}

/** As a source's limit: the ids run out no later. */
export const NO_LIMIT = 2 ** 32 - 1;

/** A blocked source makes up for so many steps, and for so many discs on top. */
const STEPS_OWED = 64;
const DISCS_OWED = 256;
export const MOST_OWED = DISCS_OWED + STEPS_OWED * (LIMITS.births + 1);

/** The discs that cross a line one way, for each length, time and density, in a gas that drifts across it. */
export function fluxOf(drift: number, thermalSpeed: number): number {
  if (thermalSpeed === 0) return Math.max(0, drift);
  const s = drift / thermalSpeed / Math.SQRT2;
  const flux = (thermalSpeed / Math.sqrt(2 * Math.PI)) * decay(s * s) + (drift / 2) * (1 + errorFunction(s));
  return Math.max(0, flux);
}

/** A wall's inflow along its inward normal. */
export const inwardDrift = ({ number, velocity }: Pick<Source, 'number' | 'velocity'>): number =>
  number % 2 ? -velocity[number >> 1] : velocity[number >> 1];

/** The normal speed of one that crosses, in thermal speeds: Maxwell's, weighted by the speed itself. */
function crossingSpeed(drift: number, dice: Dice): number {
  for (;;) {
    const rayleighSquare = -2 * logarithm(dice.uniform());
    if (drift < 0) {
      const above = Math.sqrt(drift * drift + rayleighSquare);
      if (dice.uniform() * above < above + drift) return above + drift;
    } else if (dice.uniform() * (1 + drift * Math.sqrt(2 * Math.PI)) < 1) {
      return drift + Math.sqrt(rayleighSquare);
    } else {
      const speed = drift + dice.normalPair()[0];
      if (dice.uniform() * drift < speed) return speed;
    }
  }
}

/** Where a disc of this radius lies wholly within a stretch, or else at its middle, but clear of any wall. */
function within(low: number, high: number, radius: number, { size, periodic }: Axis, dice: Dice): number {
  const inset = Math.min(radius, (high - low) / 2);
  const at = dice.between(low + inset, high - inset);
  return periodic ? at : clamp(at, radius, size - radius);
}

const offTheFaces = ({ low, high }: Span, position: number): number =>
  clamp(Math.floor(position), low + 1, high - 2) | 0;

function drawCandidate(
  source: Source,
  { box, dt, needsRoom }: StepParameters,
  tick: Tick,
  dice: Dice,
): Candidate {
  const { region, number, velocity, type } = source;
  const radius = source.radius[1];
  const thermal = Math.sqrt(source.temperature / source.mass[0]);
  const normal = dice.normalPair();
  let vx = velocity[0] + thermal * normal[0];
  let vy = velocity[1] + thermal * normal[1];
  let x = region ? within(region[0], region[2], radius, box.x, dice) : dice.between(tick.x.low, tick.x.high);
  let y = region ? within(region[1], region[3], radius, box.y, dice) : dice.between(tick.y.low, tick.y.high);
  if (!region) {
    const drift = inwardDrift(source);
    const drawSpeed = (): number =>
      (number % 2 ? -1 : 1) * (thermal > 0 ? thermal * crossingSpeed(drift / thermal, dice) : drift);
    const speed = drawSpeed();
    const span = number < 2 ? tick.x : tick.y;
    // It has crossed at some moment since the last. Deeper places are blocked more often, which would weed out the fast
    // discs, so where room counts, it has come as far as some other disc would.
    const depth = (dice.uniform() * (needsRoom ? drawSpeed() : speed) * dt * source.every) / ONE;
    const at = (number % 2 ? span.high : span.low) + depth;
    if (number < 2) [x, vx] = [at, speed];
    else [y, vy] = [at, speed];
  }
  [vx, vy] = [limitSpeed(Math.round(vx)) | 0, limitSpeed(Math.round(vy)) | 0];
  return { x: offTheFaces(tick.x, x), y: offTheFaces(tick.y, y), vx, vy, radius, type };
}

function overlapsCapsule(capsule: Capsule & { hollow?: boolean }, { x, y, radius }: Candidate): boolean {
  const along = lengthwise(capsule, x, y);
  const gap = magnitude(along - clamp(along, 0, capsule.length), sideways(capsule, x, y)) - capsule.radius;
  return (capsule.hollow ? Math.abs(gap) : gap) < radius;
}

function meetsSurface(candidate: Candidate, params: StepParameters, tick: Tick, movers: Mover[]): boolean {
  const { x, y, radius } = candidate;
  const { box, walls, obstacles } = params;
  const meetsWall = ({ periodic }: Axis, { low, high }: Span, at: number, side: number): boolean =>
    !periodic && ((at - low < radius && !walls[side].open) || (high - at < radius && !walls[side + 1].open));
  if (meetsWall(box.x, tick.x, x, 0) || meetsWall(box.y, tick.y, y, 2)) return true;
  if (obstacles) {
    const cell = cellOfMap(obstacles, x, y);
    for (let k = obstacles.starts[cell]; k < obstacles.starts[cell + 1]; k++)
      if (overlapsCapsule(obstacles.entries[k], candidate)) return true;
  }
  return movers.some((mover) => overlapsCapsule(mover, candidate));
}

/** By how much a disc shortens the radius for which a candidate has room. */
export function intrusion(
  params: StepParameters,
  candidate: Candidate,
  { x, y, radius, type }: Pick<NewDisc, 'x' | 'y' | 'radius' | 'type'>,
): number {
  const dx = nearest(params.box.x, x - candidate.x);
  const dy = nearest(params.box.y, y - candidate.y);
  const reach = radius + candidate.radius;
  const own = params.interactions[interactionOf(params, type, candidate.type)];
  if (own && shorter(dx, dy, own.core)) return reach;
  if (!shorter(dx, dy, reach) || own?.surface === PASSING) return 0;
  // The distance may have been rounded up.
  return reach + 1 - magnitude(dx, dy);
}

/** No disc blocks a candidate from further than its own radius plus this. */
const roomOf = ({ largestRadius, interactions }: StepParameters): number =>
  Math.max(largestRadius, ...interactions.map(({ core }) => core));

/** The candidates of one step by square cell, so that none lies on an earlier one. */
class Claims {
  private readonly cells = new Map<number, Candidate[]>();
  private readonly columns: number;
  private readonly rows: number;

  constructor(private readonly params: StepParameters) {
    // Few enough for a cell's number to be a small integer, which a Map is quick with.
    const cellsAlong = ({ size }: Axis): number => clamp(Math.floor(size / (2 * roomOf(params))), 1, 2 ** 15);
    [this.columns, this.rows] = [cellsAlong(params.box.x), cellsAlong(params.box.y)];
  }

  /** Tells whether the place was free. */
  claim(candidate: Candidate): boolean {
    const { params, cells, columns, rows } = this;
    const column = Math.floor((candidate.x * columns) / params.box.x.size);
    const row = Math.floor((candidate.y * rows) / params.box.y.size);
    for (let k = 0; k < 9 && cells.size > 0; k++) {
      const near = cells.get(
        ((row + rows - 1 + Math.floor(k / 3)) % rows) * columns +
          ((column + columns - 1 + (k % 3)) % columns),
      );
      if (near?.some((other) => intrusion(params, candidate, other) > 0)) return false;
    }
    if (!cells.get(row * columns + column)?.push(candidate)) cells.set(row * columns + column, [candidate]);
    return true;
  }
}

/** Where it comes near a periodic edge, it takes that whole axis. With no candidates it is empty. */
function zoneAround(candidates: Candidate[], params: StepParameters): number[] {
  const [{ box }, reach] = [params, roomOf(params)];
  const zone = [2 ** 30, 2 ** 30, -(2 ** 30), -(2 ** 30)];
  const widen = ({ size, periodic }: Axis, axis: number, at: number): void => {
    const wraps = periodic && (at < 2 * reach || at > size - 2 * reach);
    zone[axis] = Math.min(zone[axis], wraps ? 0 : at - reach);
    zone[axis + 2] = Math.max(zone[axis + 2], wraps ? size : at + reach);
  };
  for (const { x, y } of candidates) {
    widen(box.x, 0, x);
    widen(box.y, 1, y);
  }
  return zone;
}

/** For the step that the clock has just taken. */
export function offersOf(
  params: StepParameters,
  clock: Clock,
  tick: Tick,
  movers: Mover[],
  seed: number,
): Offer[] {
  const claims = params.needsRoom && params.sources.length > 0 ? new Claims(params) : undefined;
  const began = clock.time - params.dt;
  return params.sources.map((source) => {
    const { number, rate } = source;
    const dice = new Dice(seed, 'births', number, clock.step);
    const candidates = [];
    for (let k = 0; k < source.tries && clock.step % source.every === 0; k++) {
      const candidate = drawCandidate(source, params, tick, dice);
      if (!meetsSurface(candidate, params, tick, movers) && (claims?.claim(candidate) ?? true))
        candidates.push(candidate);
    }
    const since = clock.since.emitters[number - 4] ?? 0;
    return {
      source,
      isFresh: number >= 4 && began === since,
      // Each burst starts its count anew, and should not repeat the sizes of the last.
      firstSize: draw(keyOf(seed, source.limit < NO_LIMIT ? Math.floor(since) : 0), number, 0),
      due: Math.round(rate * clock.time) - Math.round(rate * began),
      mostOwed: DISCS_OWED + Math.ceil(STEPS_OWED * rate * params.dt),
      candidates,
      zone: zoneAround(claims ? candidates : [], params),
    };
  });
}
