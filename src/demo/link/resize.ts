// Another count or packing gives a preset another box. What was built in the old one is stretched with it.
import { parseScene, type Scene } from '../../index.js';
import { rounded } from '../ui/format.js';
import { sceneOf, toJson, type Recipe } from './recipe.js';

const LISTS = ['obstacles', 'emitters', 'sinks', 'forces'] as const;
const PLACES = ['circle', 'segment', 'polyline', 'pivot', 'region', 'at'];

function stretched(thing: object, from: Scene['box'], to: Scene['box']): object {
  const sides = [to.width, to.height];
  const factors = [to.width / from.width, to.height / from.height];
  const place = (at: number, k: number): number => Math.min(sides[k % 2], rounded(at * factors[k % 2], 6));
  const entries = Object.entries(thing).map(([key, value]) => {
    if (PLACES.includes(key)) return [key, value.map(place)];
    // The other radii are those of discs, or the thickness of a wall.
    const grows = key === 'rate' || (key === 'radius' && ('circle' in thing || 'at' in thing));
    return [key, grows ? rounded(value * Math.min(...factors)) : value];
  });
  return Object.fromEntries(entries);
}

/** The keys of the recipe's scene that hold places, for its preset with these options. */
export function builtInNewBox(
  { preset, options, scene = {} }: Recipe,
  newOptions: Recipe['options'],
): Partial<Scene> {
  const lists = LISTS.filter((list) => scene[list]);
  if (lists.length === 0 && !scene.box) return {};
  const [old, fresh] = [options, newOptions].map((options) => sceneOf({ preset, options }));
  const built = lists.map((list) => {
    // Parsed, so that their keys are in the order in which a run gives them back.
    const own = (parseScene({ box: old.box, [list]: old[list] })[list] ?? []).map(toJson);
    const things = scene[list]!.map(
      (thing) =>
        fresh[list]?.[own.indexOf(toJson(thing))] ?? stretched(thing, scene.box ?? old.box, fresh.box),
    );
    return [list, things];
  });
  const box = scene.box && { ...scene.box, width: fresh.box.width, height: fresh.box.height };
  return { ...Object.fromEntries(built), ...(box && { box }) };
}
