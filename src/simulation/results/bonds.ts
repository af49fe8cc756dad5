// The bonds as they stand, worked out on the host in the user's units.
import { nearest } from '../../core/box.js';
import type { Discs } from '../../core/discs.js';
import type { StepParameters } from '../../physics/parameters.js';
import { LINK, forBonds, type Bonds } from '../../scene/forces/bonds.js';
import type { Tuning } from '../../scene/state.js';

/** The discs of a run as they stand. */
export interface Standing {
  tuning: Tuning;
  params: StepParameters;
  discs: Discs;
  bonds?: Float64Array;
}

/** From one disc to another. */
interface Line {
  x: number;
  y: number;
  length: number;
}

/** By places in the order of ids. A positive force repels. */
export type Visit = (i: number, j: number, line: Line, force: number, energy: number) => void;

export function lineBetween({ tuning: { units, setup }, discs }: Standing, i: number, j: number): Line {
  const x = nearest(setup.box.x, discs.x[j] - discs.x[i]) / units.perLength;
  const y = nearest(setup.box.y, discs.y[j] - discs.y[i]) / units.perLength;
  return { x, y, length: Math.sqrt(x * x + y * y) };
}

export function forSprings(standing: Standing, visit: Visit): void {
  const { bonds = new Float64Array(0), discs } = standing;
  forBonds(bonds, discs.id, (at, i, j) => {
    const line = lineBetween(standing, i, j);
    const [stiffness, stretch] = [bonds[at + LINK.stiffness], line.length - bonds[at + LINK.length]];
    visit(i, j, line, -stiffness * stretch, (stiffness * stretch * stretch) / 2);
  });
}

export function bondsOf(standing: Standing | undefined): Bonds {
  const { bonds = new Float64Array(0) } = standing ?? {};
  const forces: number[] = [];
  if (standing) forSprings(standing, (_i, _j, _line, force) => forces.push(0 - force));
  const column = (number: number): Float64Array =>
    Float64Array.from(forces, (_, k) => bonds[(k * bonds.length) / forces.length + number]);
  return {
    i: Uint32Array.from(column(LINK.i)),
    j: Uint32Array.from(column(LINK.j)),
    force: Float64Array.from(forces),
    stiffness: column(LINK.stiffness),
    length: column(LINK.length),
    maxForce: column(LINK.maxForce),
  };
}
