// The tools that add discs and take things away, for as long as the pointer is down.
import type { Disc, Settings, Vector } from '../../index.js';
import type { Run } from '../run/run.js';
import type { Edit } from '../run/simulation-proxy.js';
import { distance, type Lens } from '../stage/camera.js';
import { rounded } from '../ui/format.js';
import { distanceTo, thingAt, without } from './things.js';
import { GRAB_PIXELS, shareOf, snapped, throttled, type Press, type ToolKind, type Work } from './tool.js';

/** Each dab reads the discs back. */
const DAB_MS = 50;
/** Places tried in a dab. */
const TRIES = 14;
/** Each stroke in a box that began empty pours the next of so many types, which shows as layers. */
const LAYERS = 3;

/** The nth of a sequence that covers the unit cube evenly: multiples of irrational numbers, less their whole parts. */
const scattered = (n: number): number[] => [2, 3, 5, 7].map((prime) => (n * Math.sqrt(prime)) % 1);

const reach = ({ radii }: Settings, lens: Lens): number => Math.max(5 * radii.mean, shareOf(lens, 0.06));

/** Calls `dab` with the places that the pointer has passed since the last one. */
function brush(
  press: Press,
  dab: (run: Run, path: Vector[], reach: number) => Promise<Edit | undefined>,
): Work {
  const radius = reach(press.run.settings, press.lens);
  const path = [press.at];
  let last = press.at;
  const queue = throttled(press, DAB_MS, (run) =>
    dab(run, path.length > 0 ? path.splice(0) : [last], radius),
  );
  queue();
  return {
    move(to) {
      // With no gaps, however fast the pointer is.
      const parts = Math.ceil(distance(to, last) / (radius / 2));
      for (let k = 1; k <= parts; k++)
        path.push(last.map((from, axis) => from + ((to[axis] - from) * k) / parts) as Vector);
      last = to;
    },
    frame: () => queue(),
    end: () => path.length > 0 && queue(true),
  };
}

/** Under gravity they start downward, which clears the brush. Otherwise they are as lively as the others. */
function velocityFor({ settings: { gravity }, report }: Run, turns: number): Vector {
  const falls = gravity.some(Boolean);
  const speed = report.paceSpeed / (falls ? 1 : 2);
  const angle = falls ? Math.atan2(gravity[1], gravity[0]) : 2 * Math.PI * turns;
  return [Math.cos(angle), Math.sin(angle)].map((share) => snapped(share * speed, speed / 10)) as Vector;
}

async function pourAlong(
  run: Run,
  path: Vector[],
  reach: number,
  type: number,
  scatter: () => number[],
): Promise<Edit | undefined> {
  const { faces, placedObstacles, radii } = run.settings;
  const { radius: range, mass } = run.initial.usual;
  const taken = await run.lanes[0].simulation.near(path, reach + range[1] + radii.largest);
  const add: Disc[] = [];
  for (let k = 0; k < TRIES * Math.ceil(path.length / 2); k++) {
    const [turns, area, size, heading] = scatter();
    const [angle, away] = [2 * Math.PI * turns, (reach - range[1]) * Math.sqrt(area)];
    const middle = path[k % path.length];
    const at = [Math.cos(angle), Math.sin(angle)].map((share, axis) =>
      snapped(middle[axis] + share * away, range[0] / 3),
    ) as Vector;
    const radius = rounded(range[0] + size * (range[1] - range[0]), 2);
    const isFree =
      at.every((value, axis) => value > faces[axis] + radius && value < faces[axis + 2] - radius) &&
      taken.every((disc) => Math.hypot(disc.x - at[0], disc.y - at[1]) > disc.radius + radius) &&
      placedObstacles.every((obstacle) => distanceTo(obstacle, at) > radius);
    if (!isFree) continue;
    const [[x, y], [vx, vy]] = [at, velocityFor(run, heading)];
    taken.push({ id: -1, x, y, radius });
    add.push({ x, y, vx, vy, radius, mass, type });
  }
  return add.length > 0 ? { set: {}, add } : undefined;
}

export const pour: ToolKind = {
  name: 'Pour',
  hint: 'Hold or drag to pour discs.',
  reach,
  begin(press) {
    const { initial, log } = press.run;
    const poured = log.acts.filter(([{ add }]) => add).length;
    const type = initial.count === 0 ? poured % LAYERS : initial.types[0];
    let tried = TRIES * log.past.length;
    return brush(press, (run, path, reach) => pourAlong(run, path, reach, type, () => scattered(tried++)));
  },
};

async function eraseDiscs(run: Run, path: Vector[], reach: number): Promise<Edit | undefined> {
  const discs = await run.lanes[0].simulation.near(path, reach);
  return discs.length > 0 ? { set: {}, remove: discs.map(({ id }) => id) } : undefined;
}

export const erase: ToolKind = {
  name: 'Erase',
  hint: 'Drag over discs to erase them. Start on a wall or a peg to erase those.',
  reach,
  begin(press) {
    const grab = GRAB_PIXELS / press.lens.scale;
    // So that clearing a funnel of its discs does not take the funnel.
    if (!thingAt(press.run.settings, press.at, grab)) return brush(press, eraseDiscs);
    return brush(press, async ({ settings }, path) => {
      const set = {};
      for (const at of path) {
        const thing = thingAt(settings, at, grab);
        if (!thing) continue;
        Object.assign(set, without(settings, thing));
        const placedObstacles = settings.placedObstacles.filter(
          (_, k) => thing.list !== 'obstacles' || k !== thing.index,
        );
        settings = { ...settings, ...set, placedObstacles };
      }
      return Object.keys(set).length > 0 ? { set } : undefined;
    });
  },
};
