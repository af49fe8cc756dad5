// Wheel, mouse, touch and keys on one picture.
import type { Vector } from '../../index.js';
import { distance, toWorld, type Camera, type Lens } from './camera.js';

/** From the press to the release of one pointer. Places are the scene's. */
export interface Stroke {
  move(to: Vector, shift: boolean): void;
  end(): void;
  /** It has turned out to be the start of a pinch. */
  cancel(): void;
}

/** What a single pointer does where it does not move the camera. */
export interface Tool {
  /** Without a stroke, a drag pans. */
  press?(at: Vector, lens: Lens, shift: boolean): Stroke | undefined;
  tap?(at: Vector): void;
  /** Whether the arrows move a cursor over the picture, and not the picture. */
  aims?: boolean;
  /** Where the mouse or that cursor is, if anywhere. */
  hover?(at: Vector | undefined): void;
}

export const ZOOM_STEP = 1.6;
const PAN_PIXELS = 60;
const CURSOR_PIXELS = 12;
const TAP_PIXELS = 5;
/** A finger waits this long for a second one before it acts. */
const PINCH_MS = 150;
/** A second finger that comes later, but within this time, takes back what the first did. */
const LATE_PINCH_MS = 500;
export const ARROWS: Record<string, Vector> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const between = (a: Vector, b: Vector): Vector => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const along = ([x, y]: Vector, arrow: string, pixels: number): Vector => [
  x + pixels * ARROWS[arrow][0],
  y + pixels * ARROWS[arrow][1],
];

export const panByKey = (camera: Camera, size: Vector, arrow: string): void =>
  camera.move(size, [0, 0], along([0, 0], arrow, -PAN_PIXELS));

const sizeOf = (host: HTMLElement): Vector => [host.clientWidth, host.clientHeight];

function pointOf(host: HTMLElement, { clientX, clientY }: MouseEvent): Vector {
  const { left, top } = host.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function listenForPointers(host: HTMLElement, camera: Camera, tool: Tool): void {
  const lens = (): Lens => camera.lens(sizeOf(host));
  const pointers = new Map<number, Vector>();
  let stroke: Stroke | undefined;
  /** A press that has not been passed on yet. */
  let waiting: { timer: number; press(): void } | undefined;
  let [travelled, pressedAt] = [0, 0];

  function stop(how: 'end' | 'cancel'): void {
    if (how === 'end') waiting?.press();
    clearTimeout(waiting?.timer);
    stroke?.[how]();
    stroke = waiting = undefined;
  }

  host.onpointerdown = (event) => {
    const start = pointOf(host, event);
    host.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, start);
    travelled = pointers.size > 1 ? Infinity : 0;
    if (pointers.size > 1)
      return stop(waiting || event.timeStamp - pressedAt < LATE_PINCH_MS ? 'cancel' : 'end');
    if (event.button !== 0 || !tool.press) return;
    pressedAt = event.timeStamp;
    const press = (): void => {
      clearTimeout(waiting?.timer);
      waiting = undefined;
      stroke = tool.press!(toWorld(lens(), start), lens(), event.shiftKey);
      if (travelled > 0) stroke?.move(toWorld(lens(), pointers.get(event.pointerId)!), event.shiftKey);
    };
    if (event.pointerType === 'touch') waiting = { press, timer: window.setTimeout(press, PINCH_MS) };
    else press();
  };
  host.onpointermove = (event) => {
    const [from, to, size] = [pointers.get(event.pointerId), pointOf(host, event), sizeOf(host)];
    if (event.pointerType !== 'touch') tool.hover?.(toWorld(lens(), to));
    if (!from) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    travelled += distance(from, to);
    if (stroke || waiting) return stroke?.move(toWorld(lens(), to), event.shiftKey);
    if (!other) return camera.move(size, from, to);
    const factor = (distance(to, other) + 1) / (distance(from, other) + 1);
    camera.move(size, between(from, other), between(to, other), factor);
  };
  host.onpointerup = host.onpointercancel = (event) => {
    if (!pointers.has(event.pointerId)) return;
    stop('end');
    pointers.delete(event.pointerId);
    if (event.type === 'pointerup' && travelled < TAP_PIXELS)
      tool.tap?.(toWorld(lens(), pointOf(host, event)));
  };
  host.onpointerleave = () => tool.hover?.(undefined);
  host.oncontextmenu = (event) => event.preventDefault();
}

function listenForWheel(host: HTMLElement, camera: Camera): void {
  const page = host.closest('main')!;
  const zoom = (event: WheelEvent): void => {
    if (!event.ctrlKey && page.scrollHeight > page.clientHeight + 1) return; // the wheel is the page's
    event.preventDefault();
    // A pinch on a touchpad comes as a gentle wheel with the control key.
    const isGentle = event.ctrlKey && Math.abs(event.deltaY) < 50;
    const rate = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 0.06 : isGentle ? 0.01 : 0.002;
    camera.move(sizeOf(host), pointOf(host, event), pointOf(host, event), Math.exp(-rate * event.deltaY));
  };
  host.addEventListener('wheel', zoom, { passive: false });
}

/** Enter stands for the mouse's button. */
function listenForKeys(host: HTMLElement, camera: Camera, tool: Tool): void {
  let cursor: Vector | undefined;
  let stroke: Stroke | undefined;
  const release = (): void => void (stroke = void stroke?.end());

  host.onkeydown = (event) => {
    const { key, shiftKey, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in ARROWS || key === 'Enter')) return;
    event.preventDefault();
    const size = sizeOf(host);
    if (!cursor || !tool.aims) cursor = between([0, 0], size);
    if (key in ARROWS && (!tool.aims || (shiftKey && !stroke))) panByKey(camera, size, key);
    else if (key in ARROWS)
      cursor = along(cursor, key, CURSOR_PIXELS).map((at, k) => Math.min(size[k], Math.max(0, at))) as Vector;
    const lens = camera.lens(size);
    const at = toWorld(lens, cursor);
    tool.hover?.(at);
    if (key !== 'Enter') stroke?.move(at, shiftKey);
    else if (tool.tap) tool.tap(at);
    else if (!repeat) stroke ??= tool.press?.(at, lens, shiftKey);
  };
  host.onkeyup = ({ key }) => key === 'Enter' && release();
  host.onblur = () => {
    release();
    tool.hover?.(undefined);
  };
}

export function listenForGestures(host: HTMLElement, camera: Camera, tool: Tool): void {
  listenForPointers(host, camera, tool);
  listenForWheel(host, camera);
  listenForKeys(host, camera, tool);
}
