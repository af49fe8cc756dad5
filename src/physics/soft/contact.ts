// Soft, rough contacts, after Cundall and Strack; shaders/contacts/soft/contact.wgsl is the twin.
// A contact reads the discs as they were before any contact, and only adds to their kicks. So no order matters.
import { clamp, scale } from '../../core/arithmetic.js';
import type { Softness, Surface } from '../parameters.js';
import type { World } from '../world.js';
import type { Spring } from './springs.js';

/** No normal force is greater, so that friction fits 32 bits too. */
export const HARDEST = 2 ** 26;
/** Coefficients of friction are kept as fractions of this. */
export const ROUGHEST = 4;

/** How two bodies meet. Speeds are of the first one's surface against the second's. */
export interface Meeting {
  overlap: number;
  closing: number;
  /** Along the normal turned anticlockwise. */
  slip: number;
  roll: number;
}

/** The forces of one contact, each as the relative speed that it would give in the longest step. */
export class Forces {
  normal = 0;
  tangential = 0;
  /** Against rolling. */
  brake = 0;

  /** Stretches the springs by one step. `dither` lets the slowest slip do so too. */
  of(
    soft: Softness,
    surface: Surface,
    meeting: Meeting,
    spring: Pick<Spring, 'shear' | 'roll'>,
    dither: number,
  ): this {
    const { overlap, closing, slip, roll } = meeting;
    const elastic = scale(Math.min(overlap, soft.deepest) * soft.gain, soft.stiffness);
    // A contact that began within the step is damped for that part of it.
    const damped = Math.min(closing, Math.min(overlap, soft.shallow) * soft.perStep);
    this.normal = clamp(elastic + scale(damped, surface.damping), 0, HARDEST);

    // Friction limits a spring and its damping together, and the spring gives way to make that so.
    const [grip, drag] = [scale(ROUGHEST * this.normal, surface.friction), scale(slip, surface.slipDamping)];
    this.tangential = clamp(spring.shear + scale(slip, soft.shearRate, dither) + drag, -grip, grip);
    spring.shear = this.tangential - drag;

    const hold = scale(ROUGHEST * this.normal, surface.rollingFriction);
    const rollingDrag = surface.rollingFriction && scale(roll, surface.slipDamping);
    this.brake = clamp(spring.roll + scale(roll, soft.shearRate, dither) + rollingDrag, -hold, hold);
    spring.roll = this.brake - rollingDrag;
    return this;
  }
}

/** Adds a fraction of a force and of a twist. A uniform disc's rim yields to a twist twice as much as its centre would. */
export function kick({ kicks }: World, i: number, x: number, y: number, twist: number, weight: number): void {
  kicks!.x[i] += scale(x, weight);
  kicks!.y[i] += scale(y, weight);
  kicks!.spin[i] -= 2 * scale(twist, weight);
}
