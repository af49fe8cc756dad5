// The tools that put something new into the box. It is shown while the pointer is down, and made when that lets go.
import simplify from 'simplify-js';
import { PALETTE, type Emitter, type Obstacle, type Rectangle, type Vector } from '../../index.js';
import { distance } from '../stage/camera.js';
import { rounded } from '../ui/format.js';
import { clearFor, keptInside, markObstacle, markRegion, pointsOf, type Thing } from './things.js';
import { fastestFor, grainOf, placeIn, shareOf, type Press, type ToolKind, type Work } from './tool.js';

/** A hand wavers this much along a line that is meant to be straight. */
const WAVER_PIXELS = 5;
/** A wall's end joins an edge of the box or another wall's end that is this near, so that nothing leaks. */
const JOIN_PIXELS = 9;
/** Of the discs as they leave an emitter. */
const EMITTED_PACKING = 0.15;

/** `make` gives what the path so far would become. */
function placing<T extends object>(
  { edits, act, at, shift }: Press,
  list: Thing['list'],
  make: (path: Vector[], shift: boolean) => T | undefined,
): Work {
  const path = [at];
  let made = make(path, shift);
  return {
    move(to, shift) {
      path.push(to);
      made = make(path, shift);
    },
    end() {
      if (!made) return;
      if (list === 'obstacles') edits.add({ make: (run) => clearFor(run, made as Obstacle), act });
      edits.set((settings) => ({ [list]: [...settings[list], made] }), act);
    },
    draw(pen) {
      if (made && list === 'obstacles') markObstacle(pen, made as unknown as Obstacle, `${PALETTE.solid}c0`);
      else if (made) markRegion(pen, list as 'sinks', made as unknown as Emitter);
    },
  };
}

function joined(point: Vector, { run: { settings }, lens }: Press): Vector {
  const reach = JOIN_PIXELS / lens.scale;
  const ends = settings.placedObstacles
    .map(pointsOf)
    .flatMap((points) => (points.length > 1 ? [points[0], points.at(-1)!] : []));
  const edge = (at: number, k: number): number =>
    [settings.faces[k], settings.faces[k + 2]].find((face) => Math.abs(face - at) < reach) ?? at;
  return ends.find((end) => distance(end, point) < reach) ?? (point.map(edge) as Vector);
}

export const wall: ToolKind = {
  name: 'Wall',
  hint: 'Drag to draw a wall. Shift keeps it straight.',
  begin: (press) =>
    placing<Obstacle>(press, 'obstacles', (path, shift) => {
      const { run, lens } = press;
      const drawn = (shift ? [path[0], path.at(-1)!] : path).map(([x, y]) => ({ x, y }));
      const corners = simplify(drawn, WAVER_PIXELS / lens.scale, true)
        .map(({ x, y }) => placeIn(run.settings, [x, y], grainOf(press)))
        .map((point, k, { length }) => (k % (length - 1) ? point : joined(point, press)));
      if (corners.every((point) => distance(point, corners[0]) * lens.scale < WAVER_PIXELS)) return undefined;
      const radius = rounded(Math.max(run.initial.usual.radius[0], shareOf(lens, 0.004)), 2);
      return corners.length === 2
        ? { segment: corners.flat() as Rectangle, radius }
        : { polyline: corners.flat(), radius };
    }),
};

export const peg: ToolKind = {
  name: 'Peg',
  hint: 'Tap to place a peg, or drag to size it.',
  begin: (press) =>
    placing<Obstacle>(press, 'obstacles', (path) => {
      const { run, lens, at } = press;
      const least = Math.max(2 * run.initial.usual.radius[1], shareOf(lens, 0.012));
      const radius = rounded(Math.max(least, distance(at, path.at(-1)!)), 2);
      return { circle: placeIn(run.settings, at, grainOf(press)), radius };
    }),
};

function squareAt(press: Press): Rectangle {
  const { run, lens, at } = press;
  const half = Math.max(5 * run.initial.usual.radius[1], shareOf(lens, 0.03));
  return keptInside([at[0] - half, at[1] - half, at[0] + half, at[1] + half], run.settings, grainOf(press));
}

export const emitter: ToolKind = {
  name: 'Emitter',
  hint: 'Tap to place a source of discs, or drag to aim it.',
  begin(press) {
    const { run, lens, at } = press;
    const { radius, mass } = run.initial.usual;
    const [region, { paceSpeed }] = [squareAt(press), run.report];
    const width = region[2] - region[0];
    const falling = Math.sqrt(Math.hypot(...run.settings.gravity) * width);
    return placing<Emitter>(press, 'emitters', (path) => {
      const [to, length] = [path.at(-1)!, distance(at, path.at(-1)!)];
      const isAimed = length * lens.scale > 2 * WAVER_PIXELS;
      const speed = isAimed ? Math.min(fastestFor(run) / 2, (paceSpeed * length) / shareOf(lens, 0.08)) : 0;
      // With nothing else to carry them off, they leave as a gas.
      const thermal = speed || falling ? 0.05 * Math.max(speed, falling) : paceSpeed / 3;
      return {
        region,
        rate: rounded(
          (EMITTED_PACKING * width * Math.max(speed, falling, thermal)) / (Math.PI * radius[1] ** 2),
          2,
        ),
        ...(isAimed && {
          velocity: to.map((end, k) => rounded((speed * (end - at[k])) / length, 2)) as Vector,
        }),
        ...{ temperature: rounded(mass * thermal * thermal, 1), radius, mass, type: run.initial.types[0] },
      };
    });
  },
};

export const sink: ToolKind = {
  name: 'Sink',
  hint: 'Drag over the place where discs are to vanish.',
  begin: (press) =>
    placing(press, 'sinks', (path) => {
      const [from, to] = [path[0], path.at(-1)!].map((point) =>
        placeIn(press.run.settings, point, grainOf(press)),
      );
      const region = [Math.min, Math.max].flatMap((end) => [0, 1].map((k) => end(from[k], to[k])));
      if (distance(from, to) * press.lens.scale < 2 * WAVER_PIXELS) return { region: squareAt(press) };
      // A line gets the thickness of a few discs, so that none jumps it.
      const lacking = [0, 1].map((k) =>
        Math.max(0, 2 * press.run.initial.usual.radius[1] - (region[k + 2] - region[k]) / 2),
      );
      const thick = region.map((at, k) => at + (k < 2 ? -1 : 1) * lacking[k % 2]);
      return { region: keptInside(thick, press.run.settings, grainOf(press)) };
    }),
};
