// Wheel, mouse, touch and keys on one picture.
import type { Vector } from '../../index.js';
import { toWorld, type Camera, type Lens } from './camera.js';

/** What a single pointer does where it does not move the camera. */
export interface Tool {
  /** Whether a drag goes to `hold`. */
  grips(): boolean;
  /** With no point, the pointer has let go. */
  hold?(at: Vector | undefined, lens: Lens, reversed: boolean): void;
  tap?(at: Vector): void;
}

export const ZOOM_STEP = 1.6;
const KEY_PIXELS = 60;
const TAP_PIXELS = 5;
const ARROWS: Record<string, Vector> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const distance = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const between = (a: Vector, b: Vector): Vector => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

export function listenForGestures(host: HTMLElement, camera: Camera, tool: Tool): void {
  const size = (): Vector => [host.clientWidth, host.clientHeight];
  const middle = (): Vector => between([0, 0], size());
  const pointOf = ({ clientX, clientY }: MouseEvent): Vector => {
    const { left, top } = host.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const pointers = new Map<number, Vector>();
  let [holding, travelled] = [false, 0];

  function hold(point: Vector | undefined, reversed = false): void {
    const lens = camera.lens(size());
    if (point || holding) tool.hold?.(point && toWorld(lens, point), lens, reversed);
    holding = point !== undefined;
  }

  host.onpointerdown = (event) => {
    host.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    travelled = pointers.size > 1 ? Infinity : 0;
    hold(
      pointers.size === 1 && event.button === 0 && tool.grips() ? pointOf(event) : undefined,
      event.shiftKey,
    );
  };
  host.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    travelled += distance(from, to);
    if (holding) hold(to, event.shiftKey);
    else if (!other) camera.move(size(), from, to);
    else
      camera.move(
        size(),
        between(from, other),
        between(to, other),
        (distance(to, other) + 1) / (distance(from, other) + 1),
      );
  };
  host.onpointerup = host.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    hold(undefined);
    if (event.type === 'pointerup' && travelled < TAP_PIXELS)
      tool.tap?.(toWorld(camera.lens(size()), pointOf(event)));
  };
  host.oncontextmenu = (event) => event.preventDefault();

  host.addEventListener(
    'wheel',
    (event) => {
      if (camera.zoom === 1 && event.deltaY > 0 && !event.ctrlKey) return; // the page scrolls
      event.preventDefault();
      // A pinch on a touchpad comes as a gentle wheel with the control key.
      const rate = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
      camera.move(size(), pointOf(event), pointOf(event), Math.exp(-rate * event.deltaY));
    },
    { passive: false },
  );

  host.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [x, y] = middle();
    const arrow = ARROWS[event.key];
    if (arrow) camera.move(size(), [x, y], [x + KEY_PIXELS * arrow[0], y + KEY_PIXELS * arrow[1]]);
    else if (event.key !== 'Enter') return;
    else if (tool.hold) hold([x, y], event.shiftKey);
    else tool.tap?.(camera.lens(size()).center);
    event.preventDefault();
  };
  host.onkeyup = ({ key }) => key === 'Enter' && hold(undefined);
  host.onblur = () => hold(undefined);
}
