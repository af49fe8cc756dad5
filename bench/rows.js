// A row is named by its scene, its size (the count asked of the scene), its method or peer, and its back end.
import { PEERS } from './peers/index.js';

export const findRow = (rows, name) =>
  rows.find((row) => Object.entries(name).every(([key, value]) => row[key] === value));

export const grouped = (count) => count.toLocaleString('en-US');

/** Three digits. */
export const brief = (value) =>
  value >= 1e7
    ? value.toExponential(2).replace('+', '')
    : value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

export function placeOf(backend, { gpu }) {
  if (backend === 'cpu') return 'CPU';
  return gpu?.software ? 'software adapter' : 'GPU';
}

export const seriesOf = ({ method, backend }, hardware) =>
  PEERS[method]?.title ?? `${method}, ${placeOf(backend, hardware)}`;

/** For each disc, since some scenes round their count. */
export const timeRatio = (run, other) => run.msPerStep / run.count / (other.msPerStep / other.count);

export const checksASecond = ({ checks, steps, msPerStep }) => (1000 * checks) / steps / msPerStep;

export const longestDispatch = ({ stages }) =>
  stages && Math.max(...stages.map(({ longestMs }) => longestMs));

/** The runs of `gas` in pairs, of which the second has ten times the discs. */
export function tenfoldPairs(runs, method, backend) {
  const series = runs.filter(
    (run) => run.scene === 'gas' && run.method === method && run.backend === backend,
  );
  return series.map((run) => [run, findRow(series, { size: 10 * run.size })]).filter(([, larger]) => larger);
}
