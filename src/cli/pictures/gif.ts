import { createRequire } from 'node:module';
import type { Pixels } from '../../draw.js';
import { PALETTE, type ColorBy } from '../../node.js';

// Its two builds differ in their default export, and Node finds no named ones.
const { GIFEncoder, applyPalette } = createRequire(import.meta.url)('gifenc') as typeof import('gifenc');

/** GIF counts in hundredths of a second, and browsers slow down a frame of fewer than two. */
const DELAY = { usual: 4, least: 2, most: 2 ** 16 - 1 };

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

/**
 * A movie that loops, handed out frame by frame so that memory stays flat. Its first two frames set its pace, and it
 * keeps to that where steps change their length: a frame then stays longer, or is left out.
 */
export class Gif {
  private readonly encoder = GIFEncoder({ auto: false });
  private readonly palette: number[][];
  private first = true;
  private start?: number;
  /** The hundredths of a second for a unit of simulated time, and those that are written. */
  private pace?: number;
  private played = 0;
  /** The frame that waits for its delay, and after it the latest one that came too soon. */
  private waiting: Pixels[] = [];

  constructor(colorBy?: ColorBy) {
    this.palette = paletteFor(colorBy);
  }

  frame(pixels: Pixels, time: number): Uint8Array[] {
    const [before] = this.waiting;
    const elapsed = time - (this.start ??= time);
    const delay = before ? Math.round(elapsed * (this.pace ??= DELAY.usual / elapsed)) - this.played : 0;
    const isTooSoon = before && delay < DELAY.least;
    this.waiting = isTooSoon ? [before, pixels] : [pixels];
    return before && !isTooSoon ? [this.encoded(before, delay)] : [];
  }

  end(): Uint8Array[] {
    const frames = this.waiting.map((pixels) => this.encoded(pixels, DELAY.usual));
    this.encoder.reset();
    this.encoder.finish();
    return [...frames, this.encoder.bytes()];
  }

  private encoded({ width, height, data }: Pixels, delay: number): Uint8Array {
    const { encoder, palette, first } = this;
    encoder.reset();
    if (first) encoder.writeHeader();
    const options = { first, palette: first ? palette : undefined, delay: 10 * Math.min(delay, DELAY.most) };
    encoder.writeFrame(applyPalette(data, palette), width, height, options);
    [this.first, this.played] = [false, this.played + delay];
    return encoder.bytes();
  }
}
