// What the tools on the picture share.
import type { Settings, Vector } from '../../index.js';
import type { EditQueue, MakeEdit } from '../run/edit-queue.js';
import type { Run } from '../run/run.js';
import { edgesOf, type Lens } from '../stage/camera.js';
import type { Pen } from '../stage/pen.js';
import { rounded } from '../ui/format.js';

/** The start of a stroke. */
export interface Press {
  /** As it is now. An edit is given the run that it finds. */
  run: Run;
  edits: EditQueue;
  /** Shared by the edits of the stroke, which one Undo takes back. */
  act: object;
  at: Vector;
  lens: Lens;
  shift: boolean;
  isPaused(): boolean;
}

/** A tool at work. */
export interface Work {
  move?(to: Vector, shift: boolean): void;
  /** In every frame while it is held. */
  frame?(): void;
  end?(): void;
  /** What it is about to make. */
  draw?(pen: Pen): void;
}

export interface ToolKind {
  name: string;
  hint: string;
  /** Without it, a drag pans. */
  begin?(press: Press): Work | undefined;
  /** The radius within which it acts, for a ring around the pointer. */
  reach?(settings: Settings, lens: Lens): number;
}

/** Gives the function that queues an edit of the stroke, unless it did so within `ms`: each lengthens the link. */
export function throttled({ edits, act }: Press, ms: number, make: MakeEdit): (isLast?: boolean) => void {
  let queuedAt = -Infinity;
  return (isLast) => {
    if (!isLast && performance.now() - queuedAt < ms) return;
    queuedAt = performance.now();
    edits.add({ make, act, isReplaceable: true });
  };
}

/** How near the pointer must come to take hold of something. */
export const GRAB_PIXELS = 10;

/** This share of the picture's shorter side, in the scene's units. */
export const shareOf = (lens: Lens, share: number): number => (share * Math.min(...lens.size)) / lens.scale;

/** Rounded to the power of ten below `grain`. Few digits keep the link short. */
export function snapped(value: number, grain: number): number {
  const unit = 10 ** Math.floor(Math.log10(grain));
  return rounded(Math.round(value / unit) * unit, 12);
}

/** The nearest place in the box. */
export function placeIn({ box }: Settings, point: Vector, grain: number): Vector {
  const edges = edgesOf(box);
  return point.map((value, k) => Math.min(edges[k + 2], Math.max(edges[k], snapped(value, grain)))) as Vector;
}

/** Places are as fine as the pointer is, and finer than the discs. */
export const grainOf = ({ run, lens }: Press): number =>
  Math.min(2 / lens.scale, run.settings.radii.smallest / 2);

/** The most speed that a tool gives a disc. */
export function fastestFor({ settings: { radii, dt, autoDt }, recipe, report }: Run): number {
  // At over half its radius in a given step or contact time, a disc could pass through others. Automatic ones adapt.
  const given = Math.max(autoDt ? 0 : dt, recipe.scene?.contactTime ?? 0);
  return Math.min((0.5 * radii.smallest) / given, 3 * report.topSpeed);
}
