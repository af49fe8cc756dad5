// Time against count for `gas`, as one SVG file.
import { svgOf } from '../../dist/plots.js';
import { seriesOf } from '../rows.js';

export function plotOf({ runs, hardware }) {
  const gas = runs
    .filter(({ scene, method }) => scene === 'gas' && method !== 'gsd')
    .sort((a, b) => a.backend.localeCompare(b.backend) || a.size - b.size);
  const series = [...new Set(gas.map((run) => seriesOf(run, hardware)))].map((name) => {
    const own = gas.filter((run) => seriesOf(run, hardware) === name);
    const [x, y] = [own.map((run) => run.size), own.map((run) => run.msPerStep)];
    return { name, group: own[0].method, x, y, style: 'both' };
  });
  const { cpu, gpu } = hardware;
  const title = [cpu, gpu?.name, gpu?.software && '(software, not a GPU)'].filter(Boolean).join('\n');
  const [x, y] = ['discs', 'ms for a step of gas (dt 0.1)'].map((label) => ({ label, log: true }));
  return svgOf([{ title, x, y, series }]);
}
