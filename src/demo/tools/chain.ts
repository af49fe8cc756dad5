// The tool that draws a chain of bonded discs.
import type { Disc, Vector } from '../../index.js';
import { freeStep } from '../play/controls.js';
import type { Run } from '../run/run.js';
import type { Edit } from '../run/simulation-proxy.js';
import { distance } from '../stage/camera.js';
import { rounded } from '../ui/format.js';
import { distanceTo } from './things.js';
import { snapped, type ToolKind } from './tool.js';

const MOST_BEADS = 200;
/** From bead to bead, in radii: a little more than touching, so that they do not rattle. */
const SPACING = 2.2;
/** The energy of a bond that is stretched by a radius, over that of a disc at the run's pace. */
const STIFFNESS = 6;

/** It takes the place of discs in its way, and is cut where it crosses a wall, an obstacle or itself. */
async function chainAlong(run: Run, path: Vector[], isPinned: boolean): Promise<Edit | undefined> {
  const [{ faces, placedObstacles, radii }, { usual, types }] = [run.settings, run.initial];
  const [{ simulation }, radius, { mass }] = [run.lanes[0], usual.radius[1], usual];
  const spring = {
    stiffness: rounded(STIFFNESS * mass * (run.report.paceSpeed / radius) ** 2, 2),
    length: rounded(SPACING * radius, 3),
  };
  const [around, first] = [await simulation.near(path, radius + radii.largest), await simulation.nextId()];
  const [add, bond]: [Disc[], NonNullable<Edit['bond']>] = [[], []];
  const touches = (disc: Disc, [x, y]: Vector): boolean =>
    Math.hypot(disc.x - x, disc.y - y) < disc.radius! + radius;
  let isJoined = false;
  for (const at of path) {
    const isFree =
      at.every((value, axis) => value > faces[axis] + radius && value < faces[axis + 2] - radius) &&
      !add.some((disc) => touches(disc, at)) &&
      placedObstacles.every((obstacle) => distanceTo(obstacle, at) > radius);
    if (isFree && isJoined) bond.push({ ids: [first + add.length - 1, first + add.length], ...spring });
    if (isFree) add.push({ x: at[0], y: at[1], radius, mass, type: types.at(-1)! });
    isJoined = isFree;
  }
  if (bond.length === 0) return undefined;
  if (isPinned) add[0].pinned = true;
  const remove = around.filter((disc) => add.some(({ x, y }) => touches(disc, [x, y]))).map(({ id }) => id);
  return { set: {}, ...(remove.length > 0 && { remove }), add, bond };
}

export const chain: ToolKind = {
  name: 'Chain',
  hint: 'Drag to draw a chain. With Shift it hangs from where you start.',
  begin({ run, edits, act, at, shift }) {
    const radius = run.initial.usual.radius[1];
    const snap = (point: number[]): Vector => point.map((value) => snapped(value, radius / 20)) as Vector;
    const path = [snap(at)];
    return {
      move(to) {
        for (let last = path.at(-1)!; path.length < MOST_BEADS; last = path.at(-1)!) {
          const share = (SPACING * radius) / distance(last, to);
          if (share > 1) return;
          path.push(snap(last.map((from, axis) => from + (to[axis] - from) * share)));
        }
      },
      end() {
        if (path.length < 2) return;
        edits.set((settings) => freeStep(run, settings), act);
        edits.add({ make: (now) => chainAlong(now, path, shift), act });
      },
      draw: (pen) =>
        pen.draw({ stroke: '#ffffffb0' }, (shape) => {
          for (const [x, y] of path.map((point) => pen.pixelOf(point))) {
            shape.moveTo(x + radius * pen.lens.scale, y);
            shape.arc(x, y, radius * pen.lens.scale, 0, 2 * Math.PI);
          }
        }),
    };
  },
};
