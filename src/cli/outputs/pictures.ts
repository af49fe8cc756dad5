// --out with .png, .svg or .gif. Each encoder is loaded only once it is needed.
import { PICTURE_LIMITS, drawPixels, drawSvg, type Frame } from '../../draw.js';
import type { DrawOptions, Settings, Simulation } from '../../node.js';
import { refusal } from '../errors.js';
import { drawOptionsOf, type PictureFlags } from '../pictures/flags.js';
import type { Gif } from '../pictures/gif.js';
import { grouped } from '../text.js';
import { isSeries } from './frame-names.js';
import { stateOutput, type Output } from './output.js';
import { WholeFile } from './whole-file.js';

export const PICTURE_FORMATS = ['png', 'svg', 'gif'] as const;

const MOVIE_PIXELS = 500;

async function subjectOf(
  simulation: Simulation,
  flags: PictureFlags,
): Promise<[Frame, Settings, DrawOptions]> {
  const frame: Frame = { ...(await simulation.read()), bonds: await simulation.bonds() };
  if (flags.colorBy === 'collision') frame.stepsSinceCollision = await simulation.stepsSinceCollision();
  if (flags.colorBy === 'order') frame.bondOrder = (await simulation.bondOrder()).local;
  return [frame, simulation.settings, drawOptionsOf(flags, simulation.settings)];
}

export function stillOutput(
  path: string,
  format: 'png' | 'svg',
  every: number | undefined,
  flags: PictureFlags,
): Output {
  // One file holds one picture, which is that of the last state.
  const output = stateOutput(path, isSeries(path) ? every : undefined, async (simulation) => {
    const subject = await subjectOf(simulation, flags);
    return [
      format === 'svg'
        ? drawSvg(...subject)
        : (await import('../pictures/png.js')).pngOf(drawPixels(...subject)),
    ];
  });
  return {
    ...output,
    checkCount(count) {
      if (format === 'svg' && count > PICTURE_LIMITS.svgDiscs)
        throw refusal(
          `${path} would hold over ${grouped(PICTURE_LIMITS.svgDiscs)} discs, which is the limit for SVG: use .png.`,
        );
    },
  };
}

export function movieOutput(path: string, every: number | undefined, flags: PictureFlags): Output {
  if (every === undefined || isSeries(path))
    throw refusal(
      `--out ${path} is one movie: give it --every, and no {step}. Use .png for single pictures.`,
    );
  const file = new WholeFile(path);
  let gif: Gif | undefined;
  return {
    path,
    every,
    recordsStart: true,
    file,
    async record(simulation) {
      const pixels = drawPixels(...(await subjectOf(simulation, { size: MOVIE_PIXELS, ...flags })));
      gif ??= new (await import('../pictures/gif.js')).Gif(flags.colorBy);
      file.append(gif.frame(pixels, simulation.settings.time));
    },
    close: () => file.close(gif?.end()),
  };
}
