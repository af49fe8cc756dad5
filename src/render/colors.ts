// A caller's own colours, in place of the palette's.
import {
  formatHex,
  modeHsl,
  modeHwb,
  modeLab,
  modeLch,
  modeOklab,
  modeOklch,
  modeRgb,
  parse,
  useMode,
} from 'culori/fn';
import * as v from 'valibot';
import { keys, listOf, mustBe } from '../core/parse.js';
import { PALETTE } from './palette.js';

/** CSS colours. */
export interface Colors {
  /** By type. Types past the last start again. */
  types?: readonly string[];
  /** Evenly spaced from at rest to `topSpeed`. The colourings "collision" and "order" take this scale too. */
  speeds?: readonly string[];
  /** Inside the box and around it. This one may be transparent. */
  background?: string;
}

/** The colours of one picture, as "#rrggbb". */
export interface Scheme extends Record<'types' | 'ramp', readonly string[]> {
  outside: string;
  floor: string;
  /** Of `outside` and `floor`, from 0 to 1. */
  opacity: number;
}

/** In one list, as shaders/render/view.wgsl has room for. */
const MOST_COLORS = 64;

for (const mode of [modeRgb, modeHsl, modeHwb, modeLab, modeLch, modeOklab, modeOklch]) useMode(mode);

const read = (text: string): ReturnType<typeof parse> => parse(text.trim().toLowerCase());
const hexOf = (text: string): string => formatHex(read(text)!);
const opacityOf = (text: string): number => read(text)?.alpha ?? 1;

const color = v.custom<string>(
  (text) => typeof text === 'string' && read(text) !== undefined,
  mustBe('a CSS colour, such as "#e33" or "teal"'),
);
const opaque = v.pipe(
  color,
  v.check((text) => opacityOf(text) === 1, mustBe('an opaque colour')),
);
const list = v.optional(
  v.pipe(listOf(opaque, MOST_COLORS), v.nonEmpty(mustBe('a list of at least one colour'))),
);

export const colorsSchema = keys({ types: list, speeds: list, background: v.optional(color) });

export function schemeOf({ types, speeds, background }: Colors = {}): Scheme {
  const ramp = speeds?.map(hexOf) ?? PALETTE.ramp;
  return {
    types: types?.map(hexOf) ?? PALETTE.types,
    ramp: ramp.length > 1 ? ramp : [ramp[0], ramp[0]],
    outside: background ? hexOf(background) : PALETTE.outside,
    floor: background ? hexOf(background) : PALETTE.floor,
    opacity: background ? opacityOf(background) : 1,
  };
}
