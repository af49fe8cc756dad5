import { presets } from 'jostle2d/node';
import { inTurn, mean, simulate, times } from './support.js';

/** The rates at which the two kinds of the preset dwindle in its vessel, over several seeds. */
export async function leakRates({ count, time, seeds }) {
  const shares = await inTurn(times(seeds, Number), (seed) => {
    const scene = presets.effusion({ count, seed });
    const [, bottom, , top] = scene.fill[0].region;
    return simulate(scene, async (simulation) => {
      await simulation.advance(time);
      const { y, type } = await simulation.read();
      const inside = type.filter((_, i) => y[i] > bottom && y[i] < top);
      return scene.fill.map((fill) => inside.filter((one) => one === fill.type).length / fill.count);
    });
  });
  const [light, heavy] = [0, 1].map((type) => -Math.log(mean(shares.map((share) => share[type]))) / time);
  return { light, heavy };
}
