// What the defaults have come to in a scene that has been built.
import type { Defaults } from '../migrate/defaults.js';
import { LAWS } from '../physics/law.js';
import { densestFill } from './fill/place.js';
import { fillTemperature } from './particles.js';
import type { Change, Scene } from './schema.js';
import { suppliesOf } from './sources.js';
import type { State } from './state.js';
import { defaultCell } from './stochastic.js';

function temperaturesIn(scene: Scene): Defaults['temperatures'] {
  const ofSources = (change: Change, path: string): Defaults['temperatures'] =>
    suppliesOf(change)
      .filter(({ given }) => given.temperature === undefined)
      .map(({ key, temperature }) => [path + key, temperature]);
  const ofFills = (scene.fill ?? []).flatMap((fill, k): Defaults['temperatures'] =>
    fill.count > 0 && fill.temperature === undefined ? [[`fill[${k}]`, fillTemperature(fill, k)]] : [],
  );
  const ofEvents = (scene.events ?? []).flatMap(({ set }, k) => ofSources(set, `events[${k}].set.`));
  return [...ofFills, ...ofSources(scene, ''), ...ofEvents];
}

function cellsIn(scene: Scene, { setup: { box }, census }: State): Defaults['cells'] {
  const packing = Math.max(densestFill(scene), census.area / box.x.size / box.y.size);
  return {
    packing,
    sizeAt: (coefficient) => defaultCell(box, census, packing, coefficient) / (2 * census.meanRadius),
  };
}

export const defaultsIn = (scene: Scene, state: State): Defaults => ({
  isSoft: LAWS[state.setup.contact].hasSprings,
  temperatures: temperaturesIn(scene),
  cells: state.method === 'stochastic' ? cellsIn(scene, state) : undefined,
});
