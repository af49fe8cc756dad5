// A silo that is periodic across, with a floor of pinned discs. The validation and the benchmark share it.

/** Grains are removed this far below the floor. */
const DROP = 6;

/** `gap` is between the centres of the floor's discs less a diameter. There is one in every `period` of the width. */
export function silo({
  count,
  gap,
  friction = 0.5,
  width = 24,
  period = width,
  seed = 1,
  dt = 0.001,
  pitch = 1.2,
}) {
  let state = seed * 7919;
  const random = () => (state = (48271 * state) % 2147483647) / 2147483647;
  const across = Math.floor(width / pitch + 1e-9);
  const grains = Array.from({ length: count }, (_, k) => {
    const row = Math.floor(k / across);
    return {
      x: (((k % across) + 0.25 + (row % 2) / 2) * width) / across + 0.02 * (random() - 0.5),
      y: DROP + pitch * (1 + 0.87 * row),
      radius: 0.42 + 0.16 * random(),
    };
  });
  const floor = Array.from({ length: width }, (_, k) => ({ x: k + 0.5, y: DROP, pinned: true })).filter(
    (_, k) => k % period < period - gap,
  );
  return {
    box: { width, height: Math.ceil(grains.at(-1).y) + 2, x: 'periodic' },
    ...{ dt, gravity: [0, -1], restitution: 0.5, friction, walls: { bottom: { open: true } } },
    discs: [...grains, ...floor],
  };
}
