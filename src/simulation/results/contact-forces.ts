// The forces between soft discs, and the stress that they make. Both are worked out on the host, from all discs.
import { INDICES } from '../../backends/engine.js';
import { asSlots, carriedOf } from '../../backends/host/slots.js';
import { ONE } from '../../core/arithmetic.js';
import type { Discs } from '../../core/discs.js';
import { badInput } from '../../core/errors.js';
import type { Bins } from '../../measure/bins.js';
import type { Fields } from '../../measure/fields.js';
import { surfaceOfPair } from '../../physics/hard/response.js';
import { LAWS } from '../../physics/law.js';
import { Forces, HARDEST } from '../../physics/soft/contact.js';
import { Spring, springTable } from '../../physics/soft/springs.js';
import { PairMeeting, keepsSprings } from '../../physics/soft/touch.js';
import { FEWEST_STEPS } from '../../scene/laws/soft.js';
import type { Run } from '../run.js';
import { forRangedForces } from './ranged-forces.js';

/** The discs that touch, by id, with i < j and sorted. The forces are those on j. */
export interface Contacts {
  i: Uint32Array;
  j: Uint32Array;
  /** Away from i. */
  normal: Float64Array;
  /** Along that direction turned anticlockwise. */
  tangential: Float64Array;
}

/** By places in the order of ids. The line runs from either disc to the other. */
type Visit = (i: number, j: number, normal: number, tangential: number, line: PairMeeting) => void;

async function forContacts(
  { engine, derived: { params }, tuning }: Run,
  discs: Discs,
  visit: Visit,
): Promise<void> {
  const { conditions } = tuning;
  const [pairs, springs] = [(await engine.pairs()).sort(), springTable((await engine.springs())!, discs.id)!];
  const slots = asSlots(discs);
  const world = { params, discs: slots, carried: carriedOf(discs) };
  const [meeting, spring, forces] = [new PairMeeting(), new Spring(), new Forces()];
  const atRest = { ...params.soft!, pressRate: 0, shearRate: 0, easing: 0 };
  const perForce = (tuning.units.perMass * tuning.units.perSpeed * conditions.contactTime!) / FEWEST_STEPS;
  const { mass, pinned } = discs;
  for (const pair of pairs) {
    const [i, j] = [Math.floor(pair / INDICES), pair % INDICES];
    const [a, b] = keepsSprings(slots, i, j) ? [i, j] : [j, i];
    const surface = surfaceOfPair(world, a, b);
    if (!surface) continue;
    spring.ofPair(springs, a, slots.priority[b]);
    // Before the first step, as of a pile from a file, only the overlaps can tell of the forces.
    if (engine.clock.step === 0) spring.press = HARDEST;
    const { normal, tangential } = forces.of(
      atRest,
      surface,
      meeting.of(slots, params, a, b),
      spring,
      ONE / 2,
    );
    const reduced = pinned?.[a] ? mass[b] : pinned?.[b] ? mass[a] : (mass[a] * mass[b]) / (mass[a] + mass[b]);
    visit(i, j, (reduced * normal) / perForce, (reduced * tangential) / perForce, meeting);
  }
}

export async function contactsOf(run: Run): Promise<Contacts> {
  if (!LAWS[run.tuning.setup.contact].hasSprings)
    throw badInput(
      'contacts() needs soft contacts, as hard ones have no force: use pairs() or hits(), or give the scene "contact": "soft".',
    );
  const discs = await run.engine.read();
  const [i, j, normal, tangential]: number[][] = [[], [], [], []];
  await forContacts(run, discs, (first, second, pressing, dragging) => {
    i.push(discs.id[first]);
    j.push(discs.id[second]);
    normal.push(pressing);
    tangential.push(dragging);
  });
  return {
    ...{ i: Uint32Array.from(i), j: Uint32Array.from(j) },
    ...{ normal: Float64Array.from(normal), tangential: Float64Array.from(tangential) },
  };
}

/** Each disc brings its bin half of each of its soft contacts and forces, and its motion about the bin's flow. */
export async function withStress(
  run: Run,
  fields: Fields,
  alongX: Bins,
  alongY: Bins,
  type?: number,
): Promise<Fields> {
  const standing = await run.standing();
  const { discs } = standing;
  const { perLength, perSpeed, perMass } = run.tuning.units;
  const [stressXX, stressXY, stressYY, counts] = [0, 1, 2, 3].map(() => new Float64Array(fields.x.length));
  const along = ({ count, width }: Bins, at: number): number => Math.min(Math.floor(at / width), count - 1);
  const binOf = (i: number): number => along(alongY, discs.y[i]) * alongX.count + along(alongX, discs.x[i]);
  const add = (i: number, [ax, ay]: number[], [bx, by]: number[]): void => {
    if (type !== undefined && discs.type[i] !== type) return;
    const bin = binOf(i);
    stressXX[bin] += ax * bx;
    stressXY[bin] += (ax * by + ay * bx) / 2;
    stressYY[bin] += ay * by;
  };
  for (let i = 0; i < discs.count; i++) {
    const bin = binOf(i);
    const velocity = [discs.vx[i] / perSpeed - fields.vx[bin], discs.vy[i] / perSpeed - fields.vy[bin]];
    add(
      i,
      velocity,
      velocity.map((speed) => (speed * discs.mass[i]) / perMass),
    );
    if (type === undefined || discs.type[i] === type) counts[bin]++;
  }
  await forRangedForces(standing, (i, j, { x, y, length }, force) => {
    for (const disc of length > 0 ? [i, j] : [])
      add(disc, [(force * x) / length, (force * y) / length], [x / 2, y / 2]);
  });
  if (LAWS[run.tuning.setup.contact].hasSprings)
    await forContacts(run, discs, (i, j, normal, tangential, line) => {
      const [x, y, half] = [line.x / ONE, line.y / ONE, line.length / perLength / 2];
      for (const disc of [i, j])
        add(disc, [normal * x - tangential * y, normal * y + tangential * x], [half * x, half * y]);
    });
  const perArea = (sums: Float64Array): Float64Array =>
    sums.map((sum, bin) => counts[bin] && (sum * fields.density[bin]) / counts[bin]);
  return { ...fields, stressXX: perArea(stressXX), stressXY: perArea(stressXY), stressYY: perArea(stressYY) };
}
