// --count and --packing on a scene file.
import {
  LIMITS,
  countDiscs,
  type Change,
  type Fill,
  type Rectangle,
  type Scene,
  type Vector,
} from '../../node.js';
import { refusal } from '../errors.js';
import { counted, grouped, rounded } from '../text.js';

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function coveredArea({ count, radius = 0.5 }: Fill): number {
  const [low, high] = Array.isArray(radius) ? radius : [radius, radius];
  return (count * Math.PI * (low * low + low * high + high * high)) / 3;
}

/** The area that the regions cover, with their overlaps counted once. */
function unionArea(regions: Rectangle[]): number {
  const edges = regions.flatMap(([x0, , x1]) => [x0, x1]).sort((a, b) => a - b);
  const upwards = regions.toSorted((a, b) => a[1] - b[1]);
  let area = 0;
  for (let k = 1; k < edges.length; k++) {
    let top = -Infinity;
    for (const [x0, y0, x1, y1] of upwards) {
      if (x0 > edges[k - 1] || x1 < edges[k] || y1 <= top) continue;
      area += (edges[k] - edges[k - 1]) * (y1 - Math.max(y0, top));
      top = y1;
    }
  }
  return area;
}

function packingOf({ box, fill = [] }: Scene): number {
  const [x, y] = box.origin ?? [0, 0];
  const whole: Rectangle = [x, y, x + box.width, y + box.height];
  const area = unionArea(fill.filter(({ count }) => count > 0).map(({ region }) => region ?? whole));
  if (!(area > 0)) throw refusal('A fill\'s "region" must be [x0, y0, x1, y1], with x0 < x1 and y0 < y1.');
  return sum(fill.map(coveredArea)) / area;
}

/** Shares `total` among the fills in their present proportions. None is emptied while there are discs for each. */
function withFilledCount(scene: Scene, total: number): Scene {
  const fill = scene.fill!;
  const before = countDiscs({ fill });
  let [passed, shared] = [0, 0];
  const counts = fill.map(({ count }) => {
    const share = Math.round(((passed += count) * total) / before) - shared;
    shared += share;
    return share;
  });
  fill.forEach(({ count }, k) => {
    const largest = counts.indexOf(Math.max(...counts));
    if (count > 0 && counts[k] === 0 && counts[largest] > 1)
      [counts[k], counts[largest]] = [1, counts[largest] - 1];
  });
  return { ...scene, fill: fill.map((entry, k) => ({ ...entry, count: counts[k] })) };
}

/** Stretches the box and its regions about the origin. */
function stretched(scene: Scene, factor: number): Scene {
  const { box } = scene;
  const origin: Vector = box.origin ?? [0, 0];
  const move = (at: number, k: number): number => origin[k % 2] + (at - origin[k % 2]) * factor;
  return {
    ...scene,
    box: { ...box, width: box.width * factor, height: box.height * factor },
    fill: scene.fill!.map((fill) =>
      fill.region ? { ...fill, region: fill.region.map(move) as Rectangle } : fill,
    ),
  };
}

const changesOf = (scene: Scene): Change[] => [scene, ...(scene.events ?? []).map(({ set }) => set)];

/** Whether anything but fills stands at a place of its own, so that the box cannot change its size. */
const placesThings = (scene: Scene): boolean =>
  countDiscs({ discs: scene.discs }) > 0 ||
  changesOf(scene).some(({ obstacles, forces }) => obstacles?.length || forces?.length);

const hasPiston = (scene: Scene): boolean =>
  changesOf(scene).some(({ walls = {} }) => Object.values(walls).some((wall) => wall?.velocity));

/**
 * --count keeps the packing, --packing keeps the count, and the box is resized to suit. A scene that places
 * discs, obstacles or forces keeps its box instead, and either flag sets how many discs fill it.
 */
export function resize(
  scene: Scene,
  { count, packing }: { count?: number; packing?: number },
  note: (text: string) => void,
): Scene {
  if (count === undefined && packing === undefined) return scene;
  const name = count === undefined ? '--packing' : '--count';
  const filled = countDiscs({ fill: scene.fill });
  if (filled === 0)
    throw refusal(`${name} needs a preset or a scene with a "fill", and this input lists each disc.`);

  if (!placesThings(scene)) {
    const recounted = withFilledCount(scene, count ?? filled);
    const result = stretched(recounted, Math.sqrt(packingOf(recounted) / (packing ?? packingOf(scene))));
    const [width, height] = [result.box.width, result.box.height].map((side) => rounded(side, 6));
    note(
      `The box is now ${width} by ${height}, for ${counted(count ?? filled, 'disc')} at packing ${rounded(packingOf(result))}.`,
    );
    if (hasPiston(scene))
      note(
        'Its piston travels as far as before, which may crush the discs: a preset suits the stroke to the count.',
      );
    return result;
  }

  if (count !== undefined && packing !== undefined)
    throw refusal(
      '--count and --packing cannot both hold, as this scene places things in a box of fixed size.',
    );
  const listed = countDiscs({ discs: scene.discs });
  const total = count === undefined ? Math.round((filled * packing!) / packingOf(scene)) : count - listed;
  if (total < 0)
    throw refusal(`--count must be at least ${grouped(listed)}, the discs that the scene lists.`);
  if (total > LIMITS.discs)
    throw refusal(`--packing asks for ${counted(total, 'disc')}, and the limit is ${grouped(LIMITS.discs)}.`);
  note(
    `The box keeps its size, as the scene places things in it, and is filled with ${counted(total, 'disc')}.`,
  );
  return withFilledCount(scene, total);
}
