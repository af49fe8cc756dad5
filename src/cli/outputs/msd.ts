// --msd: the mean squared displacement over time, as CSV or as its plot.
import { diffusionOf, type Displacement } from '../../node.js';
import { displacementFigure } from '../plots/displacement.js';
import { isPlot, svgOf } from '../plots/figure.js';
import { Observer } from '../plots/gas.js';
import { csv } from '../text.js';
import type { Output } from './output.js';
import { replaceFile } from './whole-file.js';

/** One output writes all the files, as a simulation measures from one origin. */
export function msdOutput(paths: string[], every: Output['every'], type: number | undefined): Output {
  const frames: Displacement[] = [];
  const observer = paths.some(isPlot) ? new Observer({ type }) : undefined;
  return {
    path: paths[0],
    every,
    recordsStart: true,
    async record(simulation) {
      if (frames.length === 0) await simulation.resetDisplacement();
      await observer?.add(simulation);
      frames.push(await simulation.displacement({ type }));
    },
    addTo(results) {
      results.diffusion = diffusionOf(frames);
    },
    async close() {
      if (frames.length === 0) return;
      // With no disc left to follow, there is no mean.
      const rows = frames.filter(({ count }) => count > 0);
      const table = { time: rows.map(({ time }) => time), msd: rows.map(({ msd }) => msd) };
      for (const path of paths)
        replaceFile(
          path,
          isPlot(path) ? [await svgOf(displacementFigure(rows, observer!.observed!))] : csv(table),
        );
    },
  };
}
