// The twin of src/physics/forces/stir.ts.
import { ONE, limitSpeed, massRoot, muldiv, scale, scaleWithBias } from '../arithmetic';
import { fractionOf } from '../hard/look-back';
import { typeOf } from '../hard/response';
import { draw, redraw } from '../random';
import { circumferenceOf, turnBy } from '../turning';
import { forces, isPinned, motionOf, tick, traitsOf, turningOf } from '../world';
import { overMass } from './kicks';

const NOISE = 1 << 25;
const WOBBLE = NOISE + 1;

@unmanaged
export class Propulsion {
  type: u32;
  push: i32;
  share: i32;
  wobble: i32;
}

function triangular(bits: u32): i32 {
  return (i32((bits & 0xffff) + (bits >> 16)) - 0xffff) * 64;
}

function sineOf(turn: i32): i32 {
  const half = turn & (ONE / 2 - 1);
  const quarter = 4 * min(half, ONE / 2 - half);
  const square = scale(quarter, quarter);
  const series =
    2394093 - scale(2709370 - scale(334255 - scale(19637 - scale(659, square), square), square), square);
  const size = min(ONE, quarter + scale(series, quarter));
  return select(-size, size, turn & (ONE / 2));
}

export function addNoise(slot: i32): void {
  if (isPinned(slot)) return;
  const mass = traitsOf(slot).mass;
  const most =
    mass === forces.lightest ? forces.noise : muldiv(forces.noise, forces.lightestRoot, massRoot(mass));
  const bits = draw(traitsOf(slot).priority, NOISE);
  const disc = motionOf(slot);
  disc.vx = limitSpeed(disc.vx + scale(most, triangular(bits)));
  disc.vy = limitSpeed(disc.vy + scale(most, triangular(redraw(bits))));
}

export function propel(slot: i32): void {
  for (let k = 0; k < forces.propulsionCount && !isPinned(slot); k++) {
    const drive = changetype<Propulsion>(forces.propulsion + k * offsetof<Propulsion>());
    if (drive.type !== typeOf(slot)) continue;
    const turn = fractionOf(turningOf(slot).angle, circumferenceOf(slot));
    const push = overMass(drive.push, traitsOf(slot).mass, forces.lightest);
    const disc = motionOf(slot);
    disc.vx = limitSpeed(
      disc.vx + scaleWithBias(scale(push, sineOf(turn + ONE / 4)), drive.share, tick.dither),
    );
    disc.vy = limitSpeed(disc.vy + scaleWithBias(scale(push, sineOf(turn)), drive.share, tick.dither));
    turnBy(
      slot,
      scale(
        8 * traitsOf(slot).radius,
        scale(drive.wobble, triangular(draw(traitsOf(slot).priority, WOBBLE))),
      ),
    );
  }
}
