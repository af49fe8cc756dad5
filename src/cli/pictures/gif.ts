import { createRequire } from 'node:module';
import type { Pixels } from '../../draw.js';
import { PALETTE, type ColorBy } from '../../node.js';

// Its two builds differ in their default export, and Node finds no named ones.
const { GIFEncoder, applyPalette } = createRequire(import.meta.url)('gifenc') as typeof import('gifenc');

const FRAME_MILLISECONDS = 40;

const bytesOf = (color: string): number[] => [...Buffer.from(color.slice(1), 'hex')];
const mix = (from: number[], to: number[], share: number): number[] =>
  from.map((channel, k) => Math.round(channel + (to[k] - channel) * share));
const shares = (count: number): number[] => Array.from({ length: count }, (_, k) => (k + 1) / count);

/** At most 256 colours: the discs' own, and their blends with the floor. One table for all frames keeps them steady. */
function paletteFor(colorBy?: ColorBy): number[][] {
  const [floor, outside, solid, hot, cold] = (['floor', 'outside', 'solid', 'hot', 'cold'] as const).map(
    (name) => bytesOf(PALETTE[name]),
  );
  const stops = PALETTE.ramp.map(bytesOf);
  const ramp = [
    stops[0],
    ...stops.slice(1).flatMap((to, k) => shares(10).map((share) => mix(stops[k], to, share))),
  ];
  const discs = colorBy === 'type' ? PALETTE.types.map(bytesOf) : ramp;
  const blends = [...discs, solid].flatMap((color) =>
    shares(Math.floor(251 / (discs.length + 1))).map((share) => mix(floor, color, share)),
  );
  return [floor, outside, hot, cold, mix(outside, solid, 0.25), ...blends];
}

/** A movie that loops, handed out frame by frame so that memory stays flat. */
export class Gif {
  private readonly encoder = GIFEncoder({ auto: false });
  private readonly palette: number[][];
  private first = true;

  constructor(colorBy?: ColorBy) {
    this.palette = paletteFor(colorBy);
  }

  frame({ width, height, data }: Pixels): Uint8Array {
    const { encoder, palette, first } = this;
    encoder.reset();
    if (first) encoder.writeHeader();
    const options = { first, palette: first ? palette : undefined, delay: FRAME_MILLISECONDS };
    encoder.writeFrame(applyPalette(data, palette), width, height, options);
    this.first = false;
    return encoder.bytes();
  }

  end(): Uint8Array {
    this.encoder.reset();
    this.encoder.finish();
    return this.encoder.bytes();
  }
}
