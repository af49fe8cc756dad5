import { ROW_PITCH, shuffledColumnsOf } from './discs.js';

const MOST_ROWS = 50;
const DT = 0.05;
/** Gravity × rows × dt², in diameters: what the default step gives a pile. */
const LOAD = 0.002;

/** Staggered rows on a floor, each sunk into the one below as far as the weight above presses it. */
export function pile(count) {
  const columns = Math.max(2, Math.ceil(count / Math.min(MOST_ROWS, Math.sqrt(count))));
  const rows = Math.ceil(count / columns);
  // A resting contact is a spring, which one disc's weight presses in by this much.
  const sag = (4 * LOAD) / rows;
  const heights = [0.5 - sag * rows];
  // Two slanted contacts share the weight, which makes them 1.5 times as stiff as one upright.
  for (let row = 1; row < rows; row++)
    heights.push(heights[row - 1] + ROW_PITCH - (sag * (rows - row)) / 1.5);
  return {
    box: { width: columns, height: rows + 1, x: 'periodic', y: 'wall' },
    dt: DT,
    gravity: [0, -LOAD / rows / DT ** 2],
    restitution: 0.5,
    discs: shuffledColumnsOf(count, (k) => {
      const row = Math.floor(k / columns);
      return { x: (k % columns) + (row % 2) / 2, y: heights[row] };
    }),
  };
}
