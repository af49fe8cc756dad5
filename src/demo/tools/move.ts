// Dragging what stands in the box. In a run that goes on, an obstacle is given a velocity, and so acts as a paddle.
import type { Change, Obstacle, Settings, Vector } from '../../index.js';
import { clearFor, keptInside, shifted, thingAt } from './things.js';
import {
  GRAB_PIXELS,
  fastestFor,
  grainOf,
  placeIn,
  snapped,
  throttled,
  type Press,
  type ToolKind,
  type Work,
} from './tool.js';

const MOVE_MS = 40;
/** A paddle aims to arrive after so many times the last wait, so that it does not overshoot. */
const EASING = 2;

/** Calls `change` now and then with the pointer's way from where it was pressed. */
function dragging(press: Press, change: (settings: Settings, way: Vector) => Change | undefined): Work {
  const { run, at } = press;
  let way: Vector = [0, 0];
  const queue = throttled(press, MOVE_MS, ({ settings }) => {
    const set = change(settings, way);
    return set && { set };
  });
  return {
    move: (to) => (way = placeIn(run.settings, to, grainOf(press)).map((end, k) => end - at[k]) as Vector),
    frame: () => queue(),
    end: () => queue(true),
  };
}

function moveRegion(press: Press, list: 'emitters' | 'sinks', index: number): Work {
  const held = press.run.settings[list][index];
  return dragging(press, (settings, way) => {
    const region = keptInside(
      held.region.map((at, k) => at + way[k % 2]),
      settings,
      grainOf(press),
    );
    if (!way.some(Boolean) || String(region) === String(settings[list][index]?.region)) return undefined;
    return { [list]: settings[list].toSpliced(index, 1, { ...held, region }) };
  });
}

function moveObstacle(press: Press, index: number): Work {
  const { run, edits, act, isPaused } = press;
  const [grain, fastest] = [grainOf(press) / 10, fastestFor(run)];
  const { velocity: own } = run.settings.obstacles[index];
  let { time } = run.settings;
  /** How far the pointer has taken it, as of `time`, and how fast it has gone since. */
  let gone = [0, 0];
  let velocity = [0, 0];

  function placed(settings: Settings, by: Vector, velocity: Vector | undefined): Change {
    const obstacle: Obstacle = { ...shifted(settings.placedObstacles[index], by, grain), velocity };
    if (!velocity) delete obstacle.velocity;
    return { obstacles: settings.obstacles.with(index, obstacle) };
  }

  edits.onRelease(act, (settings) => (velocity.some(Boolean) ? placed(settings, [0, 0], own) : undefined));
  const work = dragging(press, (settings, way) => {
    if (!settings.obstacles[index]) return undefined; // erased in the rest of a replay
    const [waited, before] = [settings.time - time, velocity];
    gone = gone.map((far, k) => far + velocity[k] * waited);
    time = settings.time;
    const left = way.map((far, k) => far - gone[k]) as Vector;
    const distance = Math.hypot(...left);
    const isThere = distance < 10 * grain;
    if (isThere && !before.some(Boolean)) return undefined;
    if (isPaused()) {
      [gone, velocity] = [way, [0, 0]];
      return placed(settings, left, own);
    }
    if (waited === 0 && before.some(Boolean)) return undefined;
    const speed = isThere ? 0 : Math.min(fastest, distance / EASING / Math.max(waited, 8 * settings.dt));
    velocity = left.map((far) => (speed ? snapped((far * speed) / distance, speed / 30) : 0));
    return placed(settings, [0, 0], speed ? (velocity as Vector) : own);
  });
  function end(): void {
    work.end!();
    if (isPaused() && gone.some(Boolean))
      edits.add({ make: (run) => clearFor(run, run.settings.placedObstacles[index]), act });
  }
  return { ...work, end };
}

export const move: ToolKind = {
  name: 'Move',
  hint: 'Drag a wall, a peg, an emitter or a sink. While it runs, a wall or a peg is a paddle.',
  begin(press) {
    const thing = thingAt(press.run.settings, press.at, GRAB_PIXELS / press.lens.scale);
    if (!thing) return undefined;
    return thing.list === 'obstacles'
      ? moveObstacle(press, thing.index)
      : moveRegion(press, thing.list, thing.index);
  },
};
