// What a run has to say of itself: that a value which the user gave is too coarse, or a fact about the scene.
import { SIDES } from '../../core/box.js';
import { brief, grouped, type Warning } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { ENTRIES } from '../../physics/soft/springs.js';
import { userDt } from '../../scene/units.js';
import type { Check, Evidence } from './evidence.js';
import { coarseForces, coarseStep, deepOverlap, fastDiscs } from './step-warnings.js';
import { coarseCells, denseGas } from './stochastic.js';

/** More waves than this cost the GPU more than all the rest of a step. */
const LONGEST_CHAIN = 500;
/** A source may owe so many discs, and those of so many steps, by chance. */
const FEW_OWED = 16;

const wallStopped: Check = ({ clock, hasStoppedWalls }) => {
  if (!clock.blocked && !hasStoppedWalls) return;
  return { message: 'A moving wall has closed on the discs, and has stopped.', key: 'walls' };
};

const wallAtEdge: Check = ({ clock, params, conditions }) => {
  const side = SIDES.find((_, k) => params.walls[k].advance < 0 && clock.walls[k].offset === 0);
  if (!side) return;
  const [key, velocity] = [`walls.${side}.velocity`, -conditions.walls[side]!.velocity!];
  const message = `The ${side} wall stands at the edge of the box, and cannot move further out: to move it in, set ${key} to ${velocity}.`;
  return { message, key, fix: { walls: { [side]: { velocity } } } };
};

const nothingMoves: Check = ({ conditions, params, clock, state, sums, hasOverlaps }) => {
  const wallsMove = params.walls.some(
    ({ advance, amplitude, push }, k) =>
      advance > 0 || push > 0 || amplitude > 0 || (advance < 0 && clock.walls[k].offset > 0),
  );
  const isDriven =
    wallsMove ||
    params.forces.length +
      params.bodies.length +
      params.sources.length +
      params.propulsion.length +
      params.noise >
      0 ||
    params.ranged !== undefined ||
    conditions.gravity.some(Boolean);
  const hasMoved =
    state.energy + state.spinEnergy + sums.contacts + sums.collisions + sums.wallCollisions > 0n;
  if (hasMoved || hasOverlaps || isDriven) return;
  const message =
    'Nothing moves, as every disc is at rest: give them speeds with --temperature, or a pull with --gravity.';
  return { message, key: 'temperature' };
};

const longChains: Check = ({ mostWaves }) => {
  if (mostWaves <= LONGEST_CHAIN) return;
  const message =
    `Contacts form chains of ${grouped(mostWaves)}, which the GPU must resolve one after another: ` +
    'the result is right, but the discs would run faster if they overlapped less.';
  return { message };
};

const sourceBehind: Check = ({ params: { sources, dt }, population: { owed, made }, scales: { units } }) => {
  const source = sources.find(({ number, rate, every }) => owed[number] > FEW_OWED * (1 + rate * dt * every));
  if (!source) return;
  const { number, rate, limit } = source;
  const waiting =
    made[number] < limit
      ? `has fallen behind, as ${grouped(owed[number])} discs or more wait for a free place`
      : `fell behind for want of free places, and was late to reach its limit of ${grouped(limit)}`;
  if (number < SIDES.length) {
    const message = `The inflow of the ${SIDES[number]} wall ${waiting}: lower its density, or give the gas a way out.`;
    return { message, key: `walls.${SIDES[number]}.inflow.density` };
  }
  const emitter = `emitters[${number - SIDES.length}]`;
  const message = `${emitter} ${waiting}: widen its region, speed its discs up, or lower its rate of ${brief(rate / userDt(units, 1))}.`;
  return { message, key: `${emitter}.rate` };
};

const idleSlide: Check = ({ params: { walls } }) => {
  const side = SIDES.find((_, k) => walls[k].slide !== 0 && !walls[k].heated && !walls[k].friction);
  if (!side) return;
  const message = `The ${side} wall slides, but is smooth and so drags no disc along: give it a temperature, or friction.`;
  return { message, key: `walls.${side}.slide` };
};

const springsForgotten: Check = (evidence) => {
  const { forgotten } = evidence.sums;
  // Springs that are too soft cause it, and have their own cure.
  if (forgotten === 0n || deepOverlap(evidence)) return;
  const message =
    `A disc has touched more than ${ENTRIES} walls, obstacles and discs of at least its own size at once, and so lost its springs for a step, ` +
    `${grouped(Number(forgotten))} times: keep discs and obstacles from overlapping each other.`;
  return { message };
};

const recordEnded: Check = ({ hasEndedRecord }) => {
  if (!hasEndedRecord) return;
  const message =
    `The run has had more than ${grouped(LIMITS.events)} events, so its record has ended and replays only so far: ` +
    'to keep it whole, call advance() with equal times.';
  return { message, key: 'events' };
};

const CHECKS: Record<string, Check> = {
  'fast-discs': fastDiscs,
  'coarse-step': (evidence) => coarseForces(evidence) ?? coarseStep(evidence),
  'coarse-cells': coarseCells,
  'dense-gas': denseGas,
  'deep-overlap': deepOverlap,
  'wall-stopped': wallStopped,
  'wall-at-edge': wallAtEdge,
  'nothing-moves': nothingMoves,
  'long-chains': longChains,
  'source-behind': sourceBehind,
  'idle-slide': idleSlide,
  'springs-forgotten': springsForgotten,
  'record-ended': recordEnded,
};

export function warningsOf(evidence: Evidence): Warning[] {
  return Object.entries(CHECKS).flatMap(([code, check]) => {
    const warning = evidence.population.count > 0 || check === sourceBehind ? check(evidence) : undefined;
    return warning ? [{ code, ...warning }] : [];
  });
}
