// The end of a soft step; shaders/contacts/soft/settle.wgsl and kernels/soft/settle.ts are the twins.
import { limitSpeed } from '../../core/arithmetic.js';
import type { Mover } from '../surfaces/bodies.js';
import type { World } from '../world.js';
import { touchSurfaces } from './surfaces.js';

/** Once its pairs have added to the kicks of slot i, its surfaces do. Then all kicks and gravity act at once. */
export function settle(world: World, i: number, movers: Mover[]): void {
  const { discs, tick, tally } = world;
  const [{ x, y, spin }, { table, placeOf }] = [world.kicks!, world.springs!];
  if (!discs.pinned?.[i]) {
    touchSurfaces(world, i, movers);
    discs.vx[i] = limitSpeed(discs.vx[i] + limitSpeed(x[i]) + tick.gravityX);
    discs.vy[i] = limitSpeed(discs.vy[i] + limitSpeed(y[i]) + tick.gravityY);
    discs.spin![i] = limitSpeed(discs.spin![i] + limitSpeed(spin[i]));
  }
  x[i] = y[i] = spin[i] = 0;
  if (table.renew(placeOf(i))) tally.forgotten.add(1);
}
