import { ROW_PITCH, columnsOf } from './discs.js';

/** Under one diameter in a periodic box, so the discs have nowhere to part to. */
const SPACING = 0.99;

/** A squeezed crystal whose ids run along its rows. The count is rounded to whole rows. */
export function lattice(count) {
  const rows = 2 * Math.max(2, Math.round(Math.sqrt(count) / 2));
  const columns = Math.max(3, Math.round(count / rows));
  return {
    box: { width: columns * SPACING, height: rows * SPACING * ROW_PITCH, x: 'periodic', y: 'periodic' },
    dt: 0.05,
    temperature: 0.001,
    discs: columnsOf(rows * columns, (k) => {
      const row = Math.floor(k / columns);
      return { x: ((k % columns) + (row % 2) / 2) * SPACING, y: row * SPACING * ROW_PITCH };
    }),
  };
}
