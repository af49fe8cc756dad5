// The pointer as a force, recorded like any other change.
import type { PointForce, Vector } from '../../index.js';
import type { Player } from '../run/player.js';
import type { Session } from '../run/session.js';
import { edgesOf, toPixels, type Lens } from '../stage/camera.js';
import type { Tool } from '../stage/gestures.js';
import { rounded } from '../ui/format.js';

export type Grip = 'push' | 'pull' | 'pan';

/** Of the picture's shorter side. */
const REACH = 0.12;
/** The speed that it gives a disc from rest, in radii a step: any faster could miss contacts. */
const FASTEST = 0.5;
/** Each move lengthens the link. */
const MOVE_MS = 30;

/** The size of a stroke's force. Its numbers have few digits, which keeps the link short. */
function sizeFor({ settings: { box, radii, dt }, lanes }: Session, lens: Lens): Omit<PointForce, 'at'> {
  const reach = Math.max((REACH * Math.min(...lens.size)) / lens.scale, 5 * radii.mean);
  const radius = rounded(Math.min(reach, Math.max(box.width, box.height) / 2), 2);
  const speed = Math.min((FASTEST * radii.smallest) / dt, 4 * lanes[0].report.topSpeed);
  return { radius, strength: rounded((speed * speed) / radius, 2) };
}

function placeFor({ settings }: Session, point: Vector, radius: number): Vector {
  const [edges, grain] = [edgesOf(settings.box), 10 ** Math.floor(Math.log10(radius / 20))];
  const inside = point.map((value, k) => Math.min(edges[k + 2], Math.max(edges[k], value)));
  return inside.map((value) => rounded(Math.round(value / grain) * grain, 12)) as Vector;
}

export class Hand implements Tool {
  grip: Grip = 'push';
  private stroke?: { radius: number; strength: number; movedAt: number };
  /** The scene's own forces, which act on beside the pointer's. */
  private others: PointForce[] = [];

  constructor(private readonly player: Player) {}

  /** A snapshot may have been taken in the middle of a stroke, which must not hold on for ever. */
  takeUp({ settings, live }: Session): void {
    this.stroke = undefined;
    if (!live.some(({ set }) => set.forces)) this.others = settings.forces;
    else if (settings.forces.length > this.others.length) this.player.set({ forces: this.others });
  }

  grips(): boolean {
    return this.grip !== 'pan';
  }

  hold(point: Vector | undefined, lens: Lens, reversed: boolean): void {
    const { player } = this;
    const { session } = player;
    if (!point && this.stroke) player.set({ forces: this.others });
    if (!point || !session || player.state === 'replaying') return void (this.stroke = undefined);
    const stroke = (this.stroke ??= { ...sizeFor(session, lens), movedAt: -Infinity });
    if (performance.now() - stroke.movedAt < MOVE_MS) return;
    stroke.movedAt = performance.now();
    const { radius } = stroke;
    const strength = (this.grip === 'pull') === reversed ? stroke.strength : -stroke.strength;
    player.set({ forces: [...this.others, { at: placeFor(session, point, radius), radius, strength }] });
  }
}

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
