// The pointer as a force.
import type { PointForce } from '../../index.js';
import type { Run } from '../run/run.js';
import type { Lens } from '../stage/camera.js';
import type { Pen } from '../stage/pen.js';
import { rounded } from '../ui/format.js';
import { fastestFor, placeIn, shareOf, throttled, type Press, type ToolKind, type Work } from './tool.js';

/** Of the picture's shorter side. */
const REACH = 0.12;
const MOVE_MS = 30;

function sizeFor(run: Run, lens: Lens): Omit<PointForce, 'at'> {
  const { box, radii } = run.settings;
  const reach = Math.max(shareOf(lens, REACH), 5 * radii.mean);
  const radius = rounded(Math.min(reach, Math.max(box.width, box.height) / 2), 2);
  const speed = fastestFor(run);
  return { radius, strength: rounded((speed * speed) / radius, 2) };
}

function applyForce(press: Press, sign: number): Work {
  const { run, edits, act } = press;
  const { radius, strength } = sizeFor(run, press.lens);
  /** The scene's own forces, which act on beside the pointer's. They are known once the stroke before has let go. */
  let others: PointForce[] | undefined;
  let [pointer, hasMoved] = [{ at: press.at, shift: press.shift }, true];
  const queue = throttled(press, MOVE_MS, ({ settings }) => {
    const at = placeIn(settings, pointer.at, radius / 20);
    const force = { at, radius, strength: (pointer.shift ? -sign : sign) * strength };
    hasMoved = false;
    return { set: { forces: [...(others ??= settings.forces), force] } };
  });
  edits.onRelease(act, (settings) => ({ forces: others ?? settings.forces }));
  queue();
  return {
    move: (at, shift) => ([pointer, hasMoved] = [{ at, shift }, true]),
    frame: () => hasMoved && queue(),
  };
}

export const push: ToolKind = {
  name: 'Push',
  hint: 'Drag to push. Scroll or pinch to zoom.',
  begin: (press) => applyForce(press, 1),
};
export const pull: ToolKind = {
  name: 'Pull',
  hint: 'Drag to pull the discs.',
  begin: (press) => applyForce(press, -1),
};
export const pan: ToolKind = { name: 'Pan', hint: 'Zoom in, and drag to move the picture.' };

/** Drawn from the run's own settings, so that a replay shows the sender's strokes. */
export function markForces(pen: Pen, forces: PointForce[]): void {
  for (const { at, radius, strength } of forces)
    pen.circle(at, radius, {
      stroke: '#ffffffb0',
      fill: '#ffffff10',
      dash: strength < 0 ? [4, 5] : undefined,
    });
}
