// A beeswarm chart: 2,000 circles, each at its value along x, and pushed apart along y alone.
// Run it with: node examples/beeswarm.js > beeswarm.svg
import { findPairs } from 'jostle2d/node';

const [COUNT, RADIUS, WIDTH] = [2000, 3, 900];

// Made-up values with two peaks, in pixels.
let seed = 1;
const random = () => (seed = (48271 * seed) % 2147483647) / 2147483647;
const bell = () => random() + random() + random() - 1.5;
const x = Array.from({ length: COUNT }, (_, k) => (k % 3 ? 330 + 200 * bell() : 680 + 130 * bell()));

// With all on the axis, the pairs are the circles that could be in each other's way. So one search is enough.
const y = new Float64Array(COUNT);
const { i, j } = await findPairs({ x, y, radius: RADIUS });
const rivals = x.map(() => []);
i.forEach((lower, k) => {
  rivals[lower].push(j[k]);
  rivals[j[k]].push(lower);
});

// Each circle has the heights that placed ones rule out. The one that can lie nearest to the axis is placed next.
const blocked = x.map(() => []);
const isFree = (circle, height) => blocked[circle].every(([low, high]) => height <= low || height >= high);
const waiting = new Set(x.keys());
while (waiting.size > 0) {
  const placed = [...waiting].reduce((best, circle) =>
    Math.abs(y[circle]) < Math.abs(y[best]) ? circle : best,
  );
  waiting.delete(placed);
  for (const circle of rivals[placed].filter((rival) => waiting.has(rival))) {
    const clearance = Math.sqrt((2 * RADIUS) ** 2 - (x[circle] - x[placed]) ** 2) + 1e-9;
    blocked[circle].push([y[placed] - clearance, y[placed] + clearance]);
    if (isFree(circle, y[circle])) continue;
    const heights = blocked[circle].flat().sort((a, b) => Math.abs(a) - Math.abs(b));
    y[circle] = heights.find((height) => isFree(circle, height));
  }
}

const half = Math.ceil(Math.max(...y.map(Math.abs))) + 2 * RADIUS;
console.log(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 ${-half} ${WIDTH} ${2 * half}" fill="#d9730d">`,
);
x.forEach((value, k) => console.log(`<circle cx="${value}" cy="${y[k]}" r="${RADIUS}"/>`));
console.log('</svg>');
