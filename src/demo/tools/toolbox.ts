// The tools on the picture: which one is in hand, its strokes, and Undo.
import type { Vector } from '../../index.js';
import type { Player } from '../run/player.js';
import type { Run } from '../run/run.js';
import type { Lens } from '../stage/camera.js';
import type { Stroke, Tool } from '../stage/gestures.js';
import { onKey } from '../stage/keys.js';
import type { Pen } from '../stage/pen.js';
import { choice, element, find, setText } from '../ui/dom.js';
import { erase, pour } from './brushes.js';
import { chain } from './chain.js';
import { move } from './move.js';
import { emitter, peg, sink, wall } from './place.js';
import { markForces, pan, pull, push } from './push.js';
import { markRegion } from './things.js';
import type { ToolKind, Work } from './tool.js';

const POINTERS = { push, pull, pan };
/** The keys 1 to 8 take them. */
const BUILDERS = { wall, peg, pour, emitter, sink, move, erase, chain };
const TOOLS: Record<string, ToolKind> = { ...POINTERS, ...BUILDERS };
const CROSS_PIXELS = 7;

export class Toolbox implements Tool {
  /** Grows whenever its marks change. */
  version = 0;
  private kind = push;
  private held?: { openings: number; work: Work };
  private readonly hint = find('#hint');
  private readonly undo = find<HTMLButtonElement>('#undo');
  private readonly redo = find<HTMLButtonElement>('#redo');
  private readonly build = find('#build');
  private readonly markers: ((name: string) => void)[];
  /** Where the mouse or the keyboard's cursor is. */
  private cursor?: Vector;
  private lastPress?: { at: Vector; initial?: Run['initial'] };

  constructor(
    private readonly root: HTMLElement,
    private readonly player: Player,
  ) {
    this.markers = Object.entries({ '#grips': POINTERS, '#builders': BUILDERS }).map(([selector, kinds]) => {
      const buttons = Object.entries(kinds).map(([value, { name, hint }], k) =>
        element('button', { value, title: kinds === BUILDERS ? `${hint} (${k + 1})` : hint }, name),
      );
      find(selector).append(...buttons);
      return choice(find(selector), (name) => this.take(name));
    });
    this.build.onclick = () => this.showBuilders(this.build.ariaExpanded !== 'true');
    onKey(root, ({ key }) => {
      const name = Object.keys(BUILDERS)[Number(key) - 1];
      if (name) this.take(name);
      return !!name;
    });
    this.take('push');
    this.undo.onclick = () => player.undo();
    this.redo.onclick = () => player.redo();
    const takeBack = ({ key, shiftKey }: KeyboardEvent): boolean => {
      if (!/^[zy]$/i.test(key)) return false;
      void (shiftKey || /y/i.test(key) ? player.redo() : player.undo());
      return true;
    };
    onKey(root, takeBack, true);
  }

  get aims(): boolean {
    return this.root.dataset.tool! in BUILDERS;
  }

  /** A finger has no cursor, so the last press in this run stands for it. */
  get pointedAt(): Vector | undefined {
    const { cursor, lastPress, player } = this;
    return cursor ?? (lastPress?.initial === player.run?.initial ? lastPress?.at : undefined);
  }

  /** The stroke under way, unless Undo or Reset has come in its middle. */
  private get inHand(): Work | undefined {
    return this.held?.openings === this.player.openings ? this.held.work : undefined;
  }

  take(name: string): void {
    this.kind = TOOLS[name];
    this.root.dataset.tool = name;
    for (const mark of this.markers) mark(name);
    if (this.aims) this.showBuilders(true);
    this.version++;
    setText(this.hint, this.kind.hint);
  }

  hover(at: Vector | undefined): void {
    this.cursor = at;
    if (this.aims) this.version++;
  }

  press(at: Vector, lens: Lens, shift: boolean): Stroke | undefined {
    const { player, kind } = this;
    const { run, edits, openings } = player;
    this.lastPress = { at, initial: run?.initial };
    const isOnItsWay = (): boolean => player.state === 'replaying' || player.state === 'loading';
    // What is built during a replay waits for its end. A push has no use by then.
    if (!run || this.inHand || player.isStarting || (isOnItsWay() && !this.aims)) return undefined;
    const [act, isPaused] = [{}, (): boolean => player.isPaused || isOnItsWay()];
    const work = kind.begin?.({ run, edits, act, at, lens, shift, isPaused });
    if (!work) return undefined;
    this.held = { openings, work };
    const stop = (last?: () => void): void => {
      if (this.inHand !== work) return;
      this.held = undefined;
      this.version++;
      last?.();
    };
    return {
      move: (to, shift) => {
        if (this.inHand === work) work.move?.(to, shift);
        this.version++;
      },
      end: () =>
        stop(() => {
          work.end?.();
          edits.letGo();
        }),
      cancel: () => stop(() => void player.retract(act)),
    };
  }

  frame(): void {
    const { player } = this;
    this.inHand?.frame?.();
    if (this.undo.disabled === player.canUndo) this.undo.disabled = !player.canUndo;
    if (this.redo.disabled === player.canRedo) this.redo.disabled = !player.canRedo;
  }

  hasMarks({ settings }: Run): boolean {
    const { forces, emitters, sinks } = settings;
    return (
      forces.length + emitters.length + sinks.length > 0 || !!this.inHand || (this.aims && !!this.cursor)
    );
  }

  mark(pen: Pen, { settings }: Run): void {
    markForces(pen, settings.forces);
    for (const list of ['emitters', 'sinks'] as const)
      for (const thing of settings[list]) markRegion(pen, list, thing);
    this.inHand?.draw?.(pen);
    if (!this.aims || !this.cursor) return;
    const [x, y] = pen.pixelOf(this.cursor);
    pen.draw({ stroke: '#ffffffb0' }, (path) => {
      path.arc(x, y, (this.kind.reach?.(settings, pen.lens) ?? 0) * pen.lens.scale, 0, 2 * Math.PI);
      path.rect(x - CROSS_PIXELS, y, 2 * CROSS_PIXELS, 0);
      path.rect(x, y - CROSS_PIXELS, 0, 2 * CROSS_PIXELS);
    });
  }

  private showBuilders(on: boolean): void {
    this.build.ariaExpanded = String(on);
    find('#builders').hidden = !on;
    if (on !== this.aims) this.take(on ? 'wall' : 'push');
  }
}
