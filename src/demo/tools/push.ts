// The pointer as a force.
import type { PointForce, Vector } from '../../index.js';
import type { Session } from '../run/session.js';
import { toPixels, type Lens } from '../stage/camera.js';
import { rounded } from '../ui/format.js';
import { fastestFor, placeIn, shareOf, type Press, type ToolKind, type Work } from './tool.js';

/** Of the picture's shorter side. */
const REACH = 0.12;
/** Each move lengthens the link. */
const MOVE_MS = 30;

function sizeFor(session: Session, lens: Lens): Omit<PointForce, 'at'> {
  const { box, radii } = session.settings;
  const reach = Math.max(shareOf(lens, REACH), 5 * radii.mean);
  const radius = rounded(Math.min(reach, Math.max(box.width, box.height) / 2), 2);
  const speed = fastestFor(session);
  return { radius, strength: rounded((speed * speed) / radius, 2) };
}

function shove({ session, wishes, act, lens, at, shift }: Press, sign: number): Work {
  const { radius, strength } = sizeFor(session, lens);
  /** The scene's own forces, which act on beside the pointer's. They are known once the stroke before has let go. */
  let others: PointForce[] | undefined;
  let pointer: { at: Vector; shift: boolean } | undefined = { at, shift };
  let movedAt = -Infinity;

  function frame(): void {
    if (!pointer || performance.now() - movedAt < MOVE_MS) return;
    const at = placeIn(session.settings, pointer.at, radius / 20);
    const force = { at, radius, strength: (pointer.shift ? -sign : sign) * strength };
    [pointer, movedAt] = [undefined, performance.now()];
    const edit = ({ settings }: Session): { set: { forces: PointForce[] } } => ({
      set: { forces: [...(others ??= settings.forces), force] },
    });
    wishes.add({ edit, act, fleeting: true });
  }

  wishes.hold(act, ({ settings }) => ({ set: { forces: others ?? settings.forces } }));
  frame();
  return { frame, move: (at, shift) => (pointer = { at, shift }) };
}

export const push: ToolKind = {
  name: 'Push',
  hint: 'Drag to push. Scroll or pinch to zoom.',
  begin: (press) => shove(press, 1),
};
export const pull: ToolKind = {
  name: 'Pull',
  hint: 'Drag to pull the discs.',
  begin: (press) => shove(press, -1),
};
export const pan: ToolKind = { name: 'Pan', hint: 'Zoom in, and drag to move the picture.' };

/** Drawn from the run's own settings, so that a replay shows the sender's strokes. */
export function markForces(context: CanvasRenderingContext2D, lens: Lens, forces: PointForce[]): void {
  context.strokeStyle = '#ffffffb0';
  context.fillStyle = '#ffffff10';
  context.lineWidth = 1.5;
  for (const { at, radius, strength } of forces) {
    context.setLineDash(strength < 0 ? [4, 5] : []);
    context.beginPath();
    context.arc(...toPixels(lens, ...at), radius * lens.scale, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}
