// The tools on the picture: which one is in hand, its strokes, and Undo.
import type { Vector } from '../../index.js';
import type { Player } from '../run/player.js';
import type { Session } from '../run/session.js';
import type { Lens } from '../stage/camera.js';
import type { Stroke, Tool } from '../stage/gestures.js';
import { onKey } from '../stage/keys.js';
import { choice, element, find, setText } from '../ui/dom.js';
import { markForces, pan, pull, push } from './push.js';
import type { ToolKind, Work } from './tool.js';

const GRIPS = { push, pull, pan };
const TOOLS: Record<string, ToolKind> = GRIPS;

export class Toolbox implements Tool {
  /** Grows whenever its marks change. */
  version = 0;
  private kind = push;
  private held?: { session: Session; work: Work };
  private readonly hint = find('#hint');
  private readonly undo = find<HTMLButtonElement>('#undo');
  private readonly redo = find<HTMLButtonElement>('#redo');
  private readonly markTool: (name: string) => void;

  constructor(
    private readonly root: HTMLElement,
    private readonly player: Player,
  ) {
    for (const [value, { name, hint }] of Object.entries(GRIPS))
      find('#grips').append(element('button', { value, title: hint }, name));
    this.markTool = choice(find('#grips'), (name) => this.take(name));
    this.take('push');
    this.undo.onclick = () => player.undo();
    this.redo.onclick = () => player.redo();
    const takeBack = ({ key, shiftKey }: KeyboardEvent): boolean => {
      if (!/^[zy]$/i.test(key)) return false;
      void (shiftKey || /y/i.test(key) ? player.redo() : player.undo());
      return true;
    };
    onKey(root, takeBack, true);
    for (const gesture of ['pointerdown', 'wheel'])
      find('#viewports').addEventListener(gesture, () => (this.hint.hidden = true), { passive: true });
  }

  take(name: string): void {
    this.kind = TOOLS[name];
    this.root.dataset.tool = name;
    this.markTool(name);
    setText(this.hint, this.kind.hint);
    this.hint.hidden = false;
  }

  press(at: Vector, lens: Lens, shift: boolean): Stroke | undefined {
    const { player, kind } = this;
    const { session, wishes, state } = player;
    if (!kind.begin) return undefined;
    // A stray touch must not end a replay.
    const isReady = session && !this.held && (state === 'running' || state === 'paused');
    const act = {};
    const work = isReady ? kind.begin({ session, wishes, act, at, lens, shift }) : undefined;
    const held = work && (this.held = { session: session!, work });
    const stop = (last?: () => void): void => {
      if (!held || this.held !== held) return;
      this.held = undefined;
      this.version++;
      last?.();
    };
    return {
      move: (to, shift) => {
        if (this.held === held) work?.move?.(to, shift);
        this.version++;
      },
      end: () =>
        stop(() => {
          work!.end?.();
          wishes.letGo(act);
        }),
      cancel: () => stop(() => void player.retract(act)),
    };
  }

  frame(): void {
    const { player } = this;
    // Undo or Reset has come in the middle of a stroke.
    if (this.held && (this.held.session !== player.session || player.state === 'loading'))
      this.held = undefined;
    this.held?.work.frame?.();
    if (this.undo.disabled === player.canUndo) this.undo.disabled = !player.canUndo;
    if (this.redo.disabled === player.canRedo) this.redo.disabled = !player.canRedo;
  }

  hasMarks({ settings }: Session): boolean {
    return settings.forces.length > 0 || !!this.held;
  }

  mark(context: CanvasRenderingContext2D, lens: Lens, { settings }: Session): void {
    markForces(context, lens, settings.forces);
    this.held?.work.draw?.(context, lens);
  }
}
