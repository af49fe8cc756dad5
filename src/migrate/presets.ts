// Presets as the old rules laid them out, where they are laid out otherwise now. What a visitor drew is in its place
// only there. An option that a link leaves out had the preset's default of that time.

export interface PresetSize {
  count?: number;
  packing?: number;
  temperature?: number;
}

/** The keys that replace those of today's preset. */
type Layout = (size: PresetSize, rules: number) => object | undefined;

const rounded = (value: number): number => Number(value.toPrecision(3));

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
  const half = rounded(Math.max(1.5, side / 20));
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

/** Under rules 1 its rack was tighter, and so was a table that is no higher than the rack needs. */
const billiards: Layout = ({ count = 16, packing = 0.03, temperature = 1 }, rules) => {
  const rows = Math.ceil((Math.sqrt(8 * count - 7) - 1) / 2);
  const heightFor = (spacing: number): number =>
    Math.ceil(Math.max(exactSide(count / 2, packing), spacing * rows + 2));
  const [spacing, pitch] = [1.02, 0.884];
  const height = heightFor(spacing);
  if (rules !== 1 || height === heightFor(1.06)) return undefined;

  const radius = Math.max(0.5, rows / 10);
  const mass = rounded(4 * radius * radius);
  const vx = rounded(Math.sqrt((2 * count * temperature) / mass));
  const discs: object[] = [{ x: height / 2, y: height / 2 + radius / 4, vx, radius, mass }];
  const apex = Math.min(1.25 * height, 2 * height - pitch * rows - 1);
  for (let row = 0; row < rows; row++) {
    const type = 1 + (Math.floor(row / Math.ceil(rows / 8)) % 2);
    for (let place = 0; place <= row && discs.length < count; place++)
      discs.push({ x: apex + pitch * row, y: height / 2 + spacing * (place - row / 2), type });
  }
  return { box: { width: 2 * height, height }, discs };
};

export const OLD_LAYOUTS = new Map<string, Layout>([
  ['gas', square(exactSide)],
  ['cooling', square(wholeSide)],
  ['effusion', effusion],
  ['billiards', billiards],
]);
