// Presets as the old rules laid them out, where they are laid out otherwise now. What a visitor drew is in its place
// only there. An option that a link leaves out had the preset's default of that time.

export interface PresetSize {
  count?: number;
  packing?: number;
  temperature?: number;
}

/** The keys that replace those of today's preset. */
type Layout = (size: PresetSize) => object | undefined;

const exactSide = (count: number, packing: number): number => Math.sqrt((count * Math.PI) / 4 / packing);

const wholeSide = (count: number, packing: number): number =>
  Math.max(Math.round(exactSide(count, packing)), Math.ceil(exactSide(count, Math.max(packing, 0.8)) + 1));

/** A crystal had a square too. */
const square =
  (sideFor: typeof exactSide): Layout =>
  ({ count = 10_000, packing = 0.3 }) => {
    const side = Math.max(2, sideFor(count, packing));
    return packing > 0.7 ? { box: { width: side, height: side, x: 'periodic', y: 'periodic' } } : undefined;
  };

/** It had one wide hole, and a denser gas. */
const effusion: Layout = ({ count = 3000, packing = 0.05, temperature = 1 }) => {
  const side = Math.max(6, wholeSide(count, packing));
  const half = Number(Math.max(1.5, side / 20).toPrecision(3));
  return {
    box: { width: 1.5 * side, height: side },
    walls: { left: { temperature }, right: { open: true } },
    obstacles: [
      { segment: [side, 0, side, side / 2 - half] },
      { segment: [side, side / 2 + half, side, side] },
    ],
    fill: [1, 4].map((mass, type) => ({
      count: type ? count >> 1 : count - (count >> 1),
      region: [0, 0, side, side],
      ...{ mass, temperature, type },
    })),
  };
};

export const OLD_LAYOUTS = new Map<string, Layout>([
  ['gas', square(exactSide)],
  ['cooling', square(wholeSide)],
  ['effusion', effusion],
]);
